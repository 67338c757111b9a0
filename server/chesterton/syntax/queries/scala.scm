;; kinds
[(compilation_unit) (template_body) (enum_body) (block) (indented_block) (case_block)] @block
[(case_clause) (catch_clause) (finally_clause)] @clause
[(comment) (block_comment)] @comment
[(identifier)] @variable

;; symbols
(package_clause name: (_) @name body: (_)) @module
[
  (class_definition name: (_) @name)
  (trait_definition name: (_) @name)
  (enum_definition name: (_) @name)
  (type_definition name: (_) @name)
] @class
(object_definition "object" @variant name: (_) @name) @class
[(function_definition name: (_) @name) (function_declaration name: (_) @name)] @function
[(function_definition name: (_) @name (parameters) @variant) (function_declaration name: (_) @name (parameters) @variant)] @function
[
  (val_definition pattern: (identifier) @name)
  (var_definition pattern: (identifier) @name)
  (val_declaration name: (_) @name)
  (given_definition name: (_) @name)
  (simple_enum_case name: (_) @name)
  (full_enum_case name: (_) @name)
] @constant
[(lambda_expression) (block)] @closure

;; imports
(import_declaration "import" @from) @paths

;; shape
[(string) (interpolated_string) (character_literal)] @verbatim
(parenthesized_expression) @group

;; locals
[(parameter name: (_) @binding) (val_definition pattern: (_) @binding) (var_definition pattern: (_) @binding)]
(lambda_expression parameters: (_) @binding)
(enumerator . (_) @binding)
