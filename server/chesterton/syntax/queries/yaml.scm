;; kinds
[(block_mapping) (flow_mapping) (block_sequence) (flow_sequence)] @block
[(comment)] @comment

;; symbols
(document) @element
(block_sequence_item (block_node (block_mapping))) @element
(flow_mapping) @element
[(block_mapping_pair key: (_) @name) (flow_pair key: (_) @name)] @key

;; shape
[(block_mapping) (flow_mapping)] @as.map
[(block_sequence) (flow_sequence)] @as.list
[(block_mapping_pair) (flow_pair)] @as.pair
["-" "," "[" "]" "{" "}" "---" "..."] @ignore
[(single_quote_scalar) (double_quote_scalar)] @string.folded
; Without quotes, many readers take these words for booleans.
((string_scalar) @string.plain (#not-match? @string.plain "^(?i:yes|no|on|off)$"))
[(boolean_scalar) (null_scalar)] @lower
(block_scalar) @indented
