;; kinds
[
  (compilation_unit) (file_scoped_namespace_declaration) (declaration_list) (block) (enum_member_declaration_list)
  (accessor_list) (switch_body) (switch_section) (preproc_if) (preproc_else)
] @block
[(catch_clause) (finally_clause) (switch_section)] @clause
[(comment) (documentation_comment)] @comment
[(preproc_if) (preproc_else)] @branch
[(constructor_declaration)] @constructor
[(identifier)] @variable

;; symbols
[(namespace_declaration name: (_) @name) (file_scoped_namespace_declaration name: (_) @name)] @module
[
  (class_declaration name: (_) @name)
  (struct_declaration name: (_) @name)
  (interface_declaration name: (_) @name)
  (record_declaration name: (_) @name)
  (enum_declaration name: (_) @name)
  (delegate_declaration name: (_) @name)
] @class
(class_declaration name: (_) @name (type_parameter_list) @variant) @class
(method_declaration name: (_) @name parameters: (_) @variant) @method
(method_declaration (explicit_interface_specifier) @variant name: (_) @name) @method
(method_declaration name: (_) @name type_parameters: (_) @variant) @method
(constructor_declaration name: (_) @name parameters: (_) @variant) @method
(destructor_declaration "~" @variant name: (_) @name) @method
(operator_declaration "operator" @name operator: _ @variant parameters: (_) @variant) @method
(indexer_declaration "this" @name parameters: (_) @variant) @method
(local_function_statement name: (_) @name) @function
[(property_declaration name: (_) @name) (event_declaration name: (_) @name) (enum_member_declaration name: (_) @name)] @constant
(field_declaration (variable_declaration (variable_declarator name: (_) @name))) @constant
(event_field_declaration (variable_declaration (variable_declarator name: (_) @name))) @constant
(lambda_expression) @closure

;; imports
(using_directive !name [(qualified_name) (identifier) (alias_qualified_name)] @module)
(using_directive "=" [(qualified_name) (identifier) (alias_qualified_name)] @module)

;; shape
[(string_literal) (verbatim_string_literal) (character_literal)] @verbatim
(raw_string_literal) @indented
[(integer_literal) (real_literal)] @lower
(parenthesized_expression) @group
(for_statement ";" @keep)
["#" (preproc_region) (preproc_endregion)] @ignore

;; locals
(parameter name: (_) @binding)
(variable_declarator name: (_) @binding)
(foreach_statement left: (_) @binding)
(catch_declaration name: (_) @binding)
(declaration_expression name: (_) @binding)
(argument name: (_) @label)
