;; kinds
[(source_file) (block) (class_body) (enum_class_body) (lambda_literal)] @block
[(when_entry) (catch_block) (finally_block)] @clause
[(line_comment) (block_comment)] @comment
[(identifier)] @variable

;; symbols
[(class_declaration name: (_) @name) (object_declaration name: (_) @name) (type_alias type: (_) @name)] @class
(function_declaration name: (_) @name (function_value_parameters) @variant) @function
(function_declaration [(user_type) (nullable_type)] @variant name: (_) @name) @function
(secondary_constructor "constructor" @name (function_value_parameters) @variant) @method
(property_declaration (variable_declaration . (identifier) @name)) @constant
(class_parameter ["val" "var"] (identifier) @name ":") @constant
(enum_entry (identifier) @name) @constant
(companion_object) @element
[(lambda_literal) (anonymous_function) (anonymous_initializer) (object_literal) (getter) (setter)] @closure

;; imports
(import . [(qualified_identifier) (identifier)] @module)

;; shape
[(string_literal) (multiline_string_literal) (character_literal)] @verbatim
(parenthesized_expression) @group
(enum_class_body "," @ignore)

;; locals
(parameter . (identifier) @binding)
(variable_declaration . (identifier) @binding)
(catch_block . (identifier) @binding)
(value_argument . (identifier) @label "=")
