;; shape
(jsx_text) @words
((jsx_expression) @ignore (#match? @ignore "^\\{\\s*(\" \"|' '|/\\*([^*]|\\*[^/])*\\*/)?\\s*}$"))
