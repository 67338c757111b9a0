;; kinds
[(program) (compound_statement) (do_group) (subshell) (if_statement) (elif_clause) (else_clause) (case_item)] @block
[(if_statement) (elif_clause) (else_clause) (case_item) (compound_statement) (subshell)] @clause
[(comment)] @comment
[(declaration_command)] @wrapper
[(if_statement) (elif_clause) (else_clause) (case_item)] @branch
[(variable_name)] @variable

;; symbols
(function_definition name: (_) @name) @function
(program (variable_assignment name: (variable_name) @name) @constant)
(declaration_command (variable_assignment name: (variable_name) @name) @constant)

;; imports
(command name: (command_name) @_loader . argument: [(word) (string) (raw_string) (concatenation)] @module (#any-of? @_loader "source" "."))

;; shape
(string) @string.simple
(string [(simple_expansion) (expansion) (command_substitution) (arithmetic_expansion)] @embedded)
(raw_string) @string.raw
(heredoc_body) @verbatim
(function_definition ["function" "(" ")"] @ignore)
(c_style_for_statement ";" @keep)

;; locals
(variable_assignment name: (_) @binding)
(declaration_command (variable_name) @binding)
(for_statement variable: (_) @binding)
