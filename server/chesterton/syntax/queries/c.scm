;; kinds
[
  (translation_unit) (compound_statement) (declaration_list) (field_declaration_list) (enumerator_list) (case_statement)
  (preproc_if) (preproc_ifdef) (preproc_else) (preproc_elif)
] @block
[(else_clause) (case_statement)] @clause
[(comment)] @comment
[(preproc_arg)] @opaque
[(preproc_if) (preproc_ifdef) (preproc_else) (preproc_elif)] @branch
[(identifier)] @variable

;; symbols
(function_definition declarator: (_) @name) @function
(declaration declarator: [(function_declarator declarator: (identifier)) (_ (function_declarator declarator: (identifier)))] @name ";" @variant) @function
(preproc_function_def name: (_) @name) @function
(type_definition "typedef" @variant declarator: (_) @name) @class
[
  (struct_specifier name: (_) @name body: (_))
  (union_specifier name: (_) @name body: (_))
  (enum_specifier name: (_) @name body: (_))
] @class
(preproc_def name: (_) @name) @constant
(declaration declarator: (_) @name) @constant
(declaration (storage_class_specifier "extern" @variant) declarator: (_) @name) @constant
(field_declaration declarator: (_) @name) @constant
(enumerator name: (_) @name) @constant

;; imports
(preproc_include path: [(string_literal) (system_lib_string)] @module)

;; shape
(string_literal) @string
(concatenated_string) @string.joined
(char_literal) @verbatim
(number_literal) @lower
(preproc_arg) @opaque
(parenthesized_expression) @group
(for_statement ";" @keep)

;; locals
(parameter_declaration declarator: (_) @binding)
(init_declarator declarator: (_) @binding)
(declaration declarator: [(identifier) (pointer_declarator) (array_declarator)] @binding)
