;; kinds
[(document) (object) (array)] @block
[(comment)] @comment

;; symbols
(pair key: (_) @name) @key
(array (object) @element)

;; shape
(string) @string
"," @ignore
