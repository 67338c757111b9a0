;; kinds
[(chunk) (block)] @block
[(else_statement) (elseif_statement)] @clause
[(comment)] @comment
[(variable_declaration)] @wrapper
[(if_statement) (else_statement) (elseif_statement)] @branch
[(identifier)] @variable

;; symbols
(function_declaration name: (method_index_expression) @name) @method
(function_declaration name: (_) @name) @function
(assignment_statement
  (variable_list . name: [(identifier) (dot_index_expression)] @name)
  (expression_list . value: (function_definition))) @function
(assignment_statement (variable_list name: [(identifier) (dot_index_expression)] @name)) @constant
(field name: (identifier) @name value: (function_definition)) @function
(field name: (identifier) @name value: (table_constructor)) @scope
(function_definition) @closure

;; imports
(function_call name: (identifier) @_loader arguments: (arguments . (string) @module) (#eq? @_loader "require"))
(function_call
  name: (identifier) @_guard
  arguments: (arguments . (identifier) @_loader . (string) @module)
  (#eq? @_guard "pcall")
  (#eq? @_loader "require")) @dynamic
[(function_declaration) (function_definition)] @deferred

;; shape
((string) @string (#not-match? @string "^\\["))
((string) @string.raw (#match? @string.raw "^\\["))
(number) @lower
(parenthesized_expression) @group
; Brackets cut a call's results down to one.
(arguments (parenthesized_expression [(function_call) (vararg_expression)]) @keep)
(expression_list (parenthesized_expression [(function_call) (vararg_expression)]) @keep)
(arguments ["(" ")"] @ignore)
(function_call) @as.call
(table_constructor "," @ignore)

;; locals
[(parameters) (variable_list)] @binding
(for_numeric_clause name: (_) @binding)
(field name: (identifier) @label)
