;; kinds
[(document) (table) (table_array_element) (inline_table) (array)] @block
[(table) (table_array_element)] @clause
[(comment)] @comment

;; symbols
(table_array_element) @element
(array (inline_table) @element)
(table . [(bare_key) (dotted_key) (quoted_key)] @name) @key
(table_array_element . [(bare_key) (dotted_key) (quoted_key)] @name) @key
(pair . [(bare_key) (dotted_key) (quoted_key)] @name) @key

;; shape
((string) @string (#match? @string "^\""))
((string) @string.raw (#match? @string.raw "^'"))
(quoted_key) @word
[(integer) (float)] @lower
"," @ignore
