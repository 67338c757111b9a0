; inherits: ecma

;; kinds
[(interface_body) (enum_body)] @block
[(ambient_declaration)] @wrapper
[(decorator)] @decorator

;; symbols
(abstract_class_declaration name: (_) @name) @class
(interface_declaration "interface" @variant name: (_) @name) @class
(type_alias_declaration "type" @variant name: (_) @name) @class
(enum_declaration name: (_) @name) @class
(internal_module "namespace" @variant name: (_) @name) @module
(module name: (_) @name) @module
(function_signature name: (_) @name parameters: (_) @variant) @function
(class_body (method_signature name: (_) @name parameters: (_) @variant) @method)
(interface_body (method_signature name: (_) @name parameters: (_) @variant) @method)
(abstract_method_signature name: (_) @name parameters: (_) @variant) @method
(public_field_definition name: (_) @name value: [(arrow_function) (function_expression)]) @method
(public_field_definition name: (_) @name) @constant
(interface_body (property_signature name: (_) @name) @constant)
(type_alias_declaration value: (object_type (property_signature name: (_) @name) @constant))
(enum_body name: (_) @name @constant)
(enum_assignment name: (_) @name) @constant

;; imports
(import_require_clause source: (_) @module)
(import_statement "type" source: (_) @module) @dynamic
(export_statement "type" source: (_) @module) @dynamic
(import_statement
  (import_clause) @_names
  source: (_) @module
  (#match? @_names "^\\{(\\s*type\\s[^,}]+,?)+\\s*}$")) @dynamic
(import_statement "type" (import_require_clause source: (_) @module)) @dynamic

;; shape
(parenthesized_type) @group
(union_type "|" @ignore)
(intersection_type "&" @ignore)
(union_type (union_type) @flatten)
(union_type (parenthesized_type (union_type) @flatten))
(object_type "," @ignore)
(interface_body "," @ignore)
(property_signature name: (string) @word)
(method_signature name: (string) @word)
(abstract_method_signature name: (string) @word)
(public_field_definition name: (string) @word)
(enum_body name: (string) @word)
(enum_assignment name: (string) @word)
