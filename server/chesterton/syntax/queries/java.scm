;; kinds
[
  (program) (block) (constructor_body) (class_body) (interface_body) (enum_body) (enum_body_declarations)
  (annotation_type_body) (switch_block) (switch_block_statement_group)
] @block
[(catch_clause) (finally_clause) (switch_block_statement_group)] @clause
[(line_comment) (block_comment)] @comment
[(constructor_declaration)] @constructor
[(identifier)] @variable

;; symbols
[
  (class_declaration name: (_) @name)
  (interface_declaration name: (_) @name)
  (enum_declaration name: (_) @name)
  (record_declaration name: (_) @name)
  (annotation_type_declaration name: (_) @name)
] @class
(method_declaration name: (_) @name parameters: (_) @variant) @method
(constructor_declaration name: (_) @name parameters: (_) @variant) @method
[(compact_constructor_declaration name: (_) @name) (annotation_type_element_declaration name: (_) @name)] @method
(field_declaration declarator: (variable_declarator name: (_) @name)) @constant
(constant_declaration declarator: (variable_declarator name: (_) @name)) @constant
(enum_constant name: (_) @name) @constant
(lambda_expression) @closure
(object_creation_expression (class_body)) @closure

;; imports
(import_declaration [(scoped_identifier) (identifier)] @module)
([(scoped_type_identifier) (scoped_identifier) (field_access)] @module
  (#match? @module "^(?!this\\b|super\\b)[a-z]\\w*(\\.[a-z]\\w*)+\\.[A-Z][a-z]\\w*$"))
(method_invocation
  object: (identifier) @_class
  name: (_) @_loader
  arguments: (argument_list . (string_literal) @module)
  (#eq? @_class "Class")
  (#eq? @_loader "forName")) @dynamic

;; shape
((string_literal) @verbatim (#not-match? @verbatim "^\"\"\""))
((string_literal) @indented (#match? @indented "^\"\"\""))
[(decimal_integer_literal) (hex_integer_literal) (decimal_floating_point_literal)] @lower
(parenthesized_expression) @group
(lambda_expression parameters: (inferred_parameters ["(" ")"] @ignore))
(for_statement ";" @keep)
(enum_body "," @ignore)

;; locals
(formal_parameter name: (_) @binding)
(catch_formal_parameter name: (_) @binding)
(variable_declarator name: (_) @binding)
(enhanced_for_statement name: (_) @binding)
(resource name: (_) @binding)
(lambda_expression parameters: (_) @binding)
