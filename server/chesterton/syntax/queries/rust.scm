;; kinds
[(source_file) (block) (declaration_list) (field_declaration_list) (enum_variant_list) (match_block)] @block
[(else_clause)] @clause
[(line_comment) (block_comment)] @comment
[(attribute_item)] @decorator
[(attribute_item)] @branch
[(identifier)] @variable

;; symbols
[(function_item name: (_) @name) (function_signature_item name: (_) @name) (macro_definition name: (_) @name)] @function
[
  (struct_item name: (_) @name)
  (enum_item name: (_) @name)
  (union_item name: (_) @name)
  (trait_item name: (_) @name)
  (type_item name: (_) @name)
  (associated_type name: (_) @name)
] @class
(mod_item name: (_) @name) @module
(impl_item type: (_) @name @variant) @scope
(impl_item trait: (_) @variant type: (_) @name) @scope
[(const_item name: (_) @name) (static_item name: (_) @name) (enum_variant name: (_) @name)] @constant
(field_declaration name: (_) @name) @constant
(closure_expression) @closure

;; imports
(use_declaration argument: (_) @paths)
(extern_crate_declaration name: (_) @module)
; A crate can be used by its path, with no `use` at all.
([(scoped_identifier) (scoped_type_identifier)] @module (#match? @module "^(::)?[a-z_0-9]+(::\\w+)+$"))
(token_tree (identifier) @module . "::" (#match? @module "^[a-z_0-9]+$"))

;; shape
(string_literal) @string
(raw_string_literal) @verbatim
(integer_literal) @lower
(parenthesized_expression) @group
(match_arm value: (block) @group)
(closure_expression body: (block) @group)
(expression_statement ";" @keep)
(expression_statement [(return_expression) (break_expression) (continue_expression)] ";" @ignore)
(array_expression ";" @keep)
(token_tree ";" @keep)
(tuple_type) @tuple
(tuple_pattern) @tuple

;; locals
(parameter pattern: (_) @binding)
(closure_parameters) @binding
(let_declaration pattern: (_) @binding)
(let_condition pattern: (_) @binding)
(for_expression pattern: (_) @binding)
(match_pattern) @binding
