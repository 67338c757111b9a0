; What JavaScript and TypeScript share.

;; kinds
[(program) (statement_block) (class_body) (switch_body) (switch_case) (switch_default)] @block
[(else_clause) (catch_clause) (finally_clause) (switch_case) (switch_default)] @clause
[(comment) (html_comment)] @comment
[(export_statement) (lexical_declaration) (variable_declaration) (expression_statement)] @wrapper
[(if_statement) (else_clause) (try_statement) (catch_clause) (switch_case)] @branch
[(identifier)] @variable

;; symbols
(function_declaration name: (_) @name) @function
(generator_function_declaration name: (_) @name) @function
(class_declaration name: (_) @name) @class
(class_body (method_definition name: (_) @name) @method)
(method_definition ["get" "set" "static"] @variant name: (_) @name) @method
(variable_declarator name: (identifier) @name value: [(arrow_function) (function_expression) (generator_function)]) @function
(variable_declarator name: (identifier) @name value: (parenthesized_expression [(arrow_function) (function_expression)])) @function
(variable_declarator name: (identifier) @name value: (class)) @class
(variable_declarator name: (identifier) @name) @constant
(variable_declarator
  name: [
    (array_pattern (identifier) @name)
    (object_pattern [(shorthand_property_identifier_pattern) @name (pair_pattern value: (identifier) @name)])
  ]) @constant
(export_statement "default" @name value: [(arrow_function) (function_expression) (generator_function)]) @function
(export_statement "default" @name value: (class)) @class
(export_statement "default" @name value: [(object) (call_expression) (array)]) @constant
(object (method_definition name: (_) @name) @method)
(pair key: (_) @name value: [(arrow_function) (function_expression)]) @method
(pair key: (_) @name value: (object)) @scope
(assignment_expression
  left: (member_expression object: (member_expression object: (identifier) @owner property: (_) @_via) property: (_) @name)
  right: [(arrow_function) (function_expression)]
  (#eq? @_via "prototype")) @method
(assignment_expression
  left: (member_expression object: (_) @_exports property: (_) @name)
  right: [(arrow_function) (function_expression)]
  (#any-of? @_exports "exports" "module.exports")) @function
(assignment_expression
  left: (member_expression object: (_) @_exports property: (_) @name)
  (#any-of? @_exports "exports" "module.exports")) @constant
(assignment_expression
  left: (member_expression object: (identifier) @owner property: (_) @name)
  right: [(arrow_function) (function_expression)]
  (#not-eq? @owner "module")) @method
[(arrow_function) (function_expression) (generator_function) (class_static_block) (for_statement)] @closure

;; imports
(import_statement source: (_) @module)
(export_statement source: (_) @module)
(call_expression
  function: (import)
  arguments: (arguments [(string) (template_string)] @module)
  (#not-match? @module "\\$\\{")) @dynamic
(call_expression
  function: [(identifier) (member_expression)] @_loader
  arguments: (arguments [(string) (template_string)] @module)
  (#any-of? @_loader "require" "module.require")
  (#not-match? @module "\\$\\{"))
[(function_declaration) (function_expression) (arrow_function) (method_definition)] @deferred

;; shape
[(string) (template_string)] @string
(template_substitution) @embedded
(number) @number
(regex_flags) @letters
(parenthesized_expression) @group
; `(a?.b).c` throws where `a?.b.c` does not.
(member_expression object: (parenthesized_expression (member_expression (optional_chain))) @keep ".")
(export_statement) @flatten
(binary_expression left: (binary_expression operator: "&&") @flatten operator: "&&")
(binary_expression left: (binary_expression operator: "||") @flatten operator: "||")
(binary_expression left: (binary_expression operator: "??") @flatten operator: "??")
(binary_expression (parenthesized_expression (binary_expression operator: "&&") @flatten) operator: "&&")
(binary_expression (parenthesized_expression (binary_expression operator: "||") @flatten) operator: "||")
(binary_expression (parenthesized_expression (binary_expression operator: "??") @flatten) operator: "??")
(binary_expression operator: "&&" (parenthesized_expression (binary_expression operator: "&&") @flatten))
(binary_expression operator: "||" (parenthesized_expression (binary_expression operator: "||") @flatten))
(binary_expression operator: "??" (parenthesized_expression (binary_expression operator: "??") @flatten))
(arrow_function parameters: (_ ["(" ")"] @ignore))
(new_expression arguments: (_ ["(" ")"] @ignore))
(for_statement ";" @keep)
(for_statement initializer: (_ ";" @keep))
(for_statement condition: (_ ";" @keep))
(pair key: [(string) (number)] @word)
(pair_pattern key: [(string) (number)] @word)
(method_definition name: (string) @word)

;; locals
(formal_parameters) @binding
(arrow_function parameter: (_) @binding)
(variable_declarator name: (_) @binding)
(for_in_statement left: (_) @binding)
(catch_clause parameter: (_) @binding)
(function_declaration name: (_) @binding)
