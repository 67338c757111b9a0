;; kinds
[
  (program) (compound_statement) (colon_block) (declaration_list) (enum_declaration_list) (switch_block) (case_statement)
  (default_statement)
] @block
[(else_clause) (else_if_clause) (catch_clause) (finally_clause) (case_statement) (default_statement)] @clause
[(comment)] @comment
[(expression_statement)] @wrapper
[(if_statement) (else_clause) (else_if_clause)] @branch
[(variable_name)] @variable

;; symbols
(namespace_definition name: (_) @name body: (_)) @module
[
  (class_declaration name: (_) @name)
  (interface_declaration name: (_) @name)
  (trait_declaration name: (_) @name)
  (enum_declaration name: (_) @name)
] @class
(function_definition name: (_) @name) @function
(method_declaration name: (_) @name) @method
(const_declaration (const_element . (name) @name)) @constant
(property_declaration (property_element name: (variable_name "$" @variant) @name)) @constant
(enum_case name: (_) @name) @constant
(function_call_expression
  function: (name) @_define
  arguments: (arguments . (argument [(string) (encapsed_string)] @name))
  (#eq? @_define "define")) @constant
[(anonymous_function) (arrow_function) (anonymous_class)] @closure

;; imports
(namespace_use_declaration "use" @from) @paths
((qualified_name) @module (#match? @module "^\\\\\\w+\\\\"))
([
  (require_expression [(string) (encapsed_string)] @module)
  (require_once_expression [(string) (encapsed_string)] @module)
  (include_expression [(string) (encapsed_string)] @module)
  (include_once_expression [(string) (encapsed_string)] @module)
  (require_expression (parenthesized_expression [(string) (encapsed_string)] @module))
  (require_once_expression (parenthesized_expression [(string) (encapsed_string)] @module))
  (include_expression (parenthesized_expression [(string) (encapsed_string)] @module))
  (include_once_expression (parenthesized_expression [(string) (encapsed_string)] @module))
] (#not-match? @module "\\$"))

;; shape
(string) @string.simple
(encapsed_string) @string
(encapsed_string [(variable_name) (dynamic_variable_name) (member_access_expression) (member_call_expression) (subscript_expression)] @embedded)
[(heredoc) (nowdoc)] @indented
(variable_name) @verbatim
[(integer) (float) (boolean) (null)] @lower
(parenthesized_expression) @group
(object_creation_expression (arguments ["(" ")"] @ignore))
(for_statement ";" @keep)

;; locals
(variable_name) @binding
