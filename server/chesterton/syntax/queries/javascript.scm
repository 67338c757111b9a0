; inherits: ecma
; inherits: jsx

;; symbols
(field_definition property: (_) @name value: [(arrow_function) (function_expression)]) @method
(field_definition property: (_) @name) @constant

;; shape
(field_definition property: (string) @word)
