;; kinds
[(module) (block)] @block
[(elif_clause) (else_clause) (except_clause) (finally_clause)] @clause
[(comment)] @comment
[(decorated_definition) (expression_statement)] @wrapper
[(if_statement) (elif_clause) (else_clause) (try_statement) (except_clause) (case_clause)] @branch
[(identifier)] @variable

;; symbols
(function_definition name: (_) @name) @function
(class_definition name: (_) @name) @class
(expression_statement (assignment left: (identifier) @name) @constant)
(expression_statement (assignment right: (assignment left: (identifier) @name)) @constant)
(expression_statement (assignment left: [(pattern_list (identifier) @name) (tuple_pattern (identifier) @name)]) @constant)
(type_alias_statement left: (type [(identifier) @name (generic_type (identifier) @name)])) @class
(decorated_definition
  (decorator) @_decorator
  (function_definition name: (_) @name parameters: (_) @variant) @function
  (#match? @_decorator "^@\\s*([\\w.]+\\.)?(overload|register)\\b"))
(decorated_definition
  (decorator) @variant
  (function_definition name: (_) @name) @function
  (#match? @variant "\\.(setter|getter|deleter|register|expression)\\b"))

;; imports
(import_statement name: [(dotted_name) @module (aliased_import name: (_) @module)])
(import_from_statement module_name: (_) @module)
(import_from_statement module_name: (_) @module name: [(dotted_name) @member (aliased_import name: (_) @member)])
(future_import_statement "__future__" @module)
(call
  function: [(identifier) @_loader (attribute attribute: (identifier) @_loader)]
  arguments: [(argument_list . (string) @module) (argument_list . (comment) . (string) @module)]
  (#any-of? @_loader "import_module" "__import__")
  (#not-match? @module "\\{")) @dynamic
(call
  function: [(identifier) @_loader (attribute attribute: (identifier) @_loader)]
  arguments: (argument_list (keyword_argument name: (_) @_label value: (string) @module))
  (#any-of? @_loader "import_module" "__import__")
  (#eq? @_label "name")
  (#not-match? @module "\\{")) @dynamic
(if_statement condition: (_) @_test consequence: (_) @deferred (#match? @_test "^\\(?(\\w+\\.)?TYPE_CHECKING\\)?$"))
(function_definition) @deferred

;; shape
(string) @string
(concatenated_string) @string.joined
(interpolation) @embedded
(format_specifier) @verbatim
(integer) @lower
(float) @number
[(line_continuation) (pass_statement)] @ignore
((expression_statement . [(string) (concatenated_string)] .) @ignore (#not-match? @ignore "^[rR]?[fFtT]"))
[(parenthesized_expression) (parenthesized_list_splat) (tuple_pattern)] @group
(argument_list (generator_expression)) @group
[(tuple) (expression_list) (pattern_list)] @as.tuple
(tuple_pattern ",") @as.tuple
(expression_statement ",") @as.tuple
(tuple ["(" ")"] @ignore)
(tuple_pattern ["(" ")"] @ignore)
(subscript) @tuple
(case_clause) @tuple
(with_clause ["(" ")"] @ignore)
(import_from_statement ["(" ")"] @ignore)
(future_import_statement ["(" ")"] @ignore)
(class_definition superclasses: (argument_list ["(" ")"] @ignore))

;; locals
[(parameters) (lambda_parameters) (as_pattern_target)] @binding
(assignment left: (_) @binding)
(for_statement left: (_) @binding)
(for_in_clause left: (_) @binding)
(named_expression name: (_) @binding)
(function_definition name: (_) @binding)
(keyword_argument name: (_) @label)
