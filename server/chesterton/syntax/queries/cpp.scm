; inherits: c

;; kinds
[(catch_clause)] @clause
[(template_declaration)] @wrapper

;; symbols
(function_definition
  declarator: [(function_declarator) @variant (_ (function_declarator) @variant) (_ (_ (function_declarator) @variant))] @name) @function
(declaration
  declarator: [(function_declarator declarator: [(identifier) (destructor_name) (operator_name)]) (_ (function_declarator declarator: (identifier)))] @name @variant) @function
(field_declaration
  declarator: [(function_declarator declarator: [(field_identifier) (operator_name)]) (_ (function_declarator declarator: [(field_identifier) (operator_name)]))] @name @variant
  ";" @variant) @method
(class_specifier name: (_) @name body: (_)) @class
[(class_specifier name: (template_type) @name @variant body: (_)) (struct_specifier name: (template_type) @name @variant body: (_))] @class
[(alias_declaration name: (_) @name) (concept_definition name: (_) @name)] @class
(namespace_definition name: (_) @name) @module
(lambda_expression) @closure

;; shape
(raw_string_literal) @verbatim

;; locals
(for_range_loop declarator: (_) @binding)
(optional_parameter_declaration declarator: (_) @binding)
