;; kinds
[(source_file) (block) (statement_list) (field_declaration_list) (interface_type) (import_spec_list) (var_spec_list)] @block
[(expression_case) (type_case) (default_case) (communication_case) (const_spec) (type_spec)] @clause
[(comment)] @comment
[(type_declaration) (const_declaration) (var_declaration)] @wrapper
[(identifier)] @variable

;; symbols
(function_declaration name: (_) @name) @function
; A package may have any number of these.
(function_declaration name: (_) @name body: (_) @variant (#eq? @name "init")) @function
(method_declaration receiver: (parameter_list (parameter_declaration type: (_) @owner)) name: (_) @name) @method
(type_spec name: (_) @name) @class
(type_alias name: (_) @name) @class
(method_elem name: (_) @name) @method
(field_declaration (field_identifier) @name) @constant
(const_spec name: (identifier) @name) @constant
(var_spec name: (identifier) @name) @constant
(func_literal) @closure

;; imports
(import_spec path: (_) @module)

;; shape
(interpreted_string_literal) @string
(raw_string_literal) @string.raw
(int_literal) @lower
(float_literal) @number
[(parenthesized_expression) (parenthesized_type)] @group
(function_declaration result: (parameter_list (parameter_declaration !name)) @group)
(method_declaration result: (parameter_list (parameter_declaration !name)) @group)
(for_clause ";" @keep)

;; locals
(parameter_declaration name: (_) @binding)
(variadic_parameter_declaration name: (_) @binding)
(short_var_declaration left: (_) @binding)
(range_clause left: (_) @binding)
(var_spec name: (_) @binding)
(keyed_element . (literal_element (identifier) @label))
