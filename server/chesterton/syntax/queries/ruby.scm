;; kinds
[(program) (body_statement) (block_body) (then) (else) (do) (begin) (ensure)] @block
[(elsif) (else) (when) (in_clause) (rescue) (ensure)] @clause
[(comment)] @comment
[(if) (unless) (elsif) (else) (rescue)] @branch
[(identifier)] @variable

;; symbols
(module name: (_) @name) @module
(class name: (_) @name) @class
(method name: (_) @name) @function
(singleton_method object: (self) @variant name: (_) @name) @method
(singleton_method object: (constant) @owner name: (_) @name) @method
(singleton_class) @element
; A here-document's text follows its statement.
(program (assignment left: (constant) @name) @constant . (heredoc_body) @body)
(body_statement (assignment left: (constant) @name) @constant . (heredoc_body) @body)
(assignment left: [(constant) (scope_resolution)] @name) @constant
(call
  !receiver
  method: (identifier) @_macro
  arguments: (argument_list (simple_symbol) @name)
  (#any-of? @_macro "attr_reader" "attr_writer" "attr_accessor")) @constant

;; imports
(call method: (identifier) @_loader arguments: (argument_list . (string) @module)
  (#any-of? @_loader "require" "load") (#not-match? @module "#\\{"))
(call method: (identifier) @_loader arguments: (argument_list . (string) @relative)
  (#eq? @_loader "require_relative") (#not-match? @relative "#\\{"))
(call method: (identifier) @_loader arguments: (argument_list (string) @module)
  (#eq? @_loader "autoload") (#not-match? @module "#\\{")) @dynamic
[(method) (singleton_method)] @deferred

;; shape
((string) @string (#match? @string "^\""))
((string) @string.simple (#match? @string.simple "^'"))
(chained_string) @string.joined
(string (interpolation) @embedded)
(heredoc_body) @indented
[(integer) (float)] @lower
(parenthesized_statements) @group
(argument_list ["(" ")"] @ignore)
; `super` passes on the method's arguments, and `super()` passes none.
(call method: (super) arguments: (argument_list) @as.arguments)
(method_parameters ["(" ")"] @ignore)
(then "then" @ignore)
(block_parameters) @tuple
(left_assignment_list) @as.targets

;; locals
[(method_parameters) (block_parameters) (lambda_parameters) (exception_variable)] @binding
(assignment left: (_) @binding)
(for pattern: (_) @binding)
