;; kinds
[(source) (do_block) (else_block) (rescue_block) (catch_block) (after_block) (body)] @block
[(stab_clause) (else_block) (rescue_block) (catch_block) (after_block)] @clause
[(comment)] @comment
[(identifier)] @variable

;; symbols
(call target: (identifier) @_macro (arguments . (alias) @name) (#any-of? @_macro "defmodule" "defprotocol")) @class
(call target: (identifier) @_macro (arguments . (alias) @name) @variant (#eq? @_macro "defimpl")) @scope
(call
  target: (identifier) @_macro
  (arguments
    .
    [
      (identifier) @name
      (call target: (identifier) @name)
      (binary_operator left: [(identifier) @name (call target: (identifier) @name)] operator: "when")
    ] @variant)
  (#match? @_macro "^def(p|macrop?|guardp?|delegate)?$")) @function
(unary_operator
  operator: "@"
  operand: (call target: (identifier) @name (arguments))
  (#not-match? @name "^(doc|moduledoc|typedoc|spec|typep?|opaque|callback|impl|behaviour|derive|tag)$")) @constant

;; imports
(call target: (identifier) @_macro (arguments . [(alias) (dot)] @paths) (#any-of? @_macro "alias" "import" "require" "use"))
; A module needs no import to be called.
(call target: (dot left: (alias) @module right: (identifier)))

;; shape
(string) @string
(string (interpolation) @embedded)
[(charlist) (sigil) (quoted_atom)] @verbatim
(keyword) @words
[(integer) (float)] @lower
(block) @group
(arguments ["(" ")"] @ignore)
(call) @as.call
((unary_operator operator: "@" operand: (call target: (identifier) @_name)) @ignore (#any-of? @_name "doc" "moduledoc" "typedoc"))

;; locals
(binary_operator left: (_) @binding operator: ["=" "<-"])
(stab_clause left: (_) @binding)
(call target: (identifier) @_macro (arguments . (_) @binding) (#match? @_macro "^defp?$"))
