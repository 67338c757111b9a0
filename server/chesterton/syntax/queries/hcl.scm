;; kinds
[(body) (object)] @block
[(comment)] @comment

;; symbols
(block [(identifier) (string_lit)]+ @name) @class
(attribute . (identifier) @name) @key
(object_elem key: (_) @name) @key
(tuple (expression (collection_value (object))) @element)

;; imports
(block
  . (identifier) @_block
  (body (attribute . (identifier) @_key (expression (literal_value (string_lit) @module))))
  (#eq? @_block "module")
  (#eq? @_key "source"))
(block
  . (identifier) @_block
  (body (attribute (expression (collection_value (object
    (object_elem key: (_) @_key val: (expression (literal_value (string_lit) @module))))))))
  (#eq? @_block "required_providers")
  (#eq? @_key "source"))

;; shape
[(string_lit) (quoted_template)] @verbatim
(heredoc_template) @indented
(expression "(") @group
(object "," @ignore)
(tuple "," @ignore)
