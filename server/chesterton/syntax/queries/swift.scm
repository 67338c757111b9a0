;; kinds
[(source_file) (statements) (class_body) (enum_class_body) (protocol_body)] @block
[(switch_entry) (catch_block)] @clause
[(comment) (multiline_comment)] @comment
[(simple_identifier)] @variable

;; symbols
(class_declaration declaration_kind: "extension" name: (_) @name) @scope
(class_declaration name: (type_identifier) @name) @class
[(protocol_declaration name: (_) @name) (typealias_declaration "typealias" . (type_identifier) @name)] @class
(function_declaration "func" . _ @name) @function
(function_declaration "func" . _ @name (parameter) @variant) @function
(protocol_function_declaration "func" . _ @name) @method
(protocol_function_declaration "func" . _ @name (parameter) @variant) @method
(init_declaration "init" @name) @method
(init_declaration "init" @name (parameter) @variant) @method
(deinit_declaration "deinit" @name) @method
(subscript_declaration "subscript" @name (parameter) @variant) @method
(property_declaration name: (pattern bound_identifier: (_) @name)) @constant
(protocol_property_declaration name: (pattern bound_identifier: (_) @name)) @constant
(enum_entry name: (_) @name) @constant
[(lambda_literal) (computed_property) (willset_didset_block)] @closure

;; imports
(import_declaration (identifier) @module)

;; shape
[(line_string_literal) (raw_string_literal)] @verbatim
(multi_line_string_literal) @indented
(tuple_expression) @group

;; locals
[(parameter) (lambda_parameter) (pattern)] @binding
(if_statement bound_identifier: (_) @binding)
(guard_statement bound_identifier: (_) @binding)
(value_argument_label) @label
