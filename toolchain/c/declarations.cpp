#include "toolchain/c/parser.hpp"

namespace alto::toolchain::c {

using Storage = Variable::Storage;

// translation-unit = (declaration | ";")*
void Parser::read_declarations(std::vector<Token> tokens) {
    tokens_ = std::move(tokens);
    next_ = 0;
    std::vector<const Statement*> none;
    while (peek().kind != Token::Kind::end) {
        if (at("}")) check_.fail(here(), "this '}}' closes nothing");
        if (!accept(";")) declaration(none);
    }
}

void Parser::finish() {
    for (Variable& variable : unit_.variables) {
        if (!variable.is_defined || variable.type->is_function()) continue;
        if (variable.type->is_array() && !variable.type->is_complete())
            variable.type = types_.array_of(variable.type->target, 1);
        require_size(variable);
    }
}

bool Parser::static_assertion() {
    if (!accept("_Static_assert")) return false;
    const Position position = previous().position;
    expect("(");
    const bool holds = integer_constant() != 0;
    expect(",");
    const std::string_view message = peek().text;
    if (peek().kind != Token::Kind::string) expected("a string");
    while (peek().kind == Token::Kind::string) take();
    expect(")");
    expect(";");
    if (!holds) check_.fail(position, "static assertion failed: {}", message);
    return true;
}

// declaration = specifiers (declarator ("=" initializer)? ("," declarator ("=" initializer)?)*)? ";"
//             | specifiers declarator "{" block-items
void Parser::declaration(std::vector<const Statement*>& statements) {
    if (static_assertion()) return;
    const Specifiers found = specifiers();
    if (accept(";")) return;
    if (previous().text == "}" && peek().kind == Token::Kind::keyword) expect(";");
    do {
        const Declarator declared = declarator(found.type);
        if (declared.name.text.empty()) expected("a name");
        if (found.storage == "typedef") {
            declare_typedef(declared);
        } else if (!declared.type->is_function()) {
            declare_object(found, declared, statements);
        } else if (Variable* function = declare_linked(found, declared); at("{")) {
            return function_body(*function, declared);
        }
    } while (accept(","));
    expect(";");
}

void Parser::declare_typedef(const Declarator& declared) {
    const auto& names = scopes_.back().names;
    const auto old = names.find(declared.name.text);
    if (old != names.end() && old->second.type_name != nullptr && compatible(*old->second.type_name, *declared.type))
        return;
    Record* record = declared.type->record;
    if (record != nullptr && record->tag.empty() && record->alias.empty()) record->alias = declared.name.text;
    bind(declared.name, {.type_name = declared.type});
}

// All declarations of a name with linkage, in whatever scope, are one variable.
Variable* Parser::declare_linked(const Specifiers& specifiers, const Declarator& declared) {
    const Token& name = declared.name;
    const Type& type = *declared.type;
    const bool is_static = specifiers.storage == "static";
    if (specifiers.storage == "auto" || specifiers.storage == "register" || (is_static && function_ != nullptr))
        check_.fail(name.position, "'{}' cannot be {} here", name.text, specifiers.storage);
    if (specifiers.is_interrupt_handler && (!type.is_function() || !type.target->is_void() || !type.parameters.empty()))
        check_.fail(name.position, "an interrupt handler is declared `void __interrupt {}(void)`", name.text);
    Variable*& variable = linked_[name.text];
    if (variable == nullptr) {
        variable = new_variable(name, &type, is_static ? Storage::internal : Storage::external);
        variable->is_only_inline = true;
    } else if (!compatible(*variable->type, type) || variable->type->qualifiers != type.qualifiers) {
        check_.fail(name.position, "'{}' was declared as '{}', {}", name.text, spelling(*variable->type),
                    whereabouts(variable->position));
    } else if (is_static && variable->storage == Storage::external) {
        check_.fail(name.position, "'{}' was declared without static, {}", name.text, whereabouts(variable->position));
    } else if (type.has_prototype || type.is_complete()) {
        variable->type = &type;
    }
    if (function_ == nullptr) variable->is_only_inline &= specifiers.is_inline && specifiers.storage != "extern";
    variable->is_inline |= specifiers.is_inline;
    variable->is_interrupt_handler |= specifiers.is_interrupt_handler;
    bind(name, {variable});
    return variable;
}

void Parser::declare_object(const Specifiers& specifiers, const Declarator& declared,
                            std::vector<const Statement*>& statements) {
    const Token& name = declared.name;
    const bool is_linked = function_ == nullptr || specifiers.storage == "extern";
    if (specifiers.is_inline) check_.fail(name.position, "only a function can be inline");
    Variable* variable = nullptr;
    if (is_linked) {
        variable = declare_linked(specifiers, declared);
    } else {
        variable =
            new_variable(name, declared.type, specifiers.storage == "static" ? Storage::internal : Storage::automatic);
        bind(name, {variable});
    }
    variable->is_defined |= specifiers.storage != "extern" || at("=");
    if (accept("=")) {
        if (variable->has_initializer || (is_linked && function_ != nullptr))
            check_.fail(name.position, "'{}' is defined twice", name.text);
        initialize(*variable);
    }
    if (!is_linked) require_size(*variable);
    if (variable->is_static()) return;
    Statement* statement = new_statement(Statement::Kind::declaration, name.position);
    statement->variable = variable;
    statements.push_back(statement);
}

void Parser::require_size(const Variable& variable) const {
    if (!variable.type->is_complete())
        check_.fail(variable.position, "'{}' has no size", spelling(*variable.type, std::string(variable.name)));
}

void Parser::function_body(Variable& function, const Declarator& declared) {
    const Position position = declared.name.position;
    const Type& result = *declared.type->target;
    if (function_ != nullptr) unsupported(position, "nested functions are", "is a '}' missing above?");
    if (function.is_defined)
        check_.fail(position, "'{}' is already defined, {}", function.name, whereabouts(function.position));
    if (!result.is_void() && !result.is_complete()) check_.fail(position, "'{}' is not defined yet", spelling(result));
    if (declared.parameters.size() != function.type->parameters.size())
        check_.fail(position, "the definition must name the parameters of '{}'", spelling(*function.type));
    function.is_defined = true;
    function.position = position;
    function_ = &function;
    scopes_.emplace_back();
    for (const auto& [name, type] : declared.parameters) {
        if (name.text.empty()) check_.fail(name.position, "the parameter needs a name");
        Variable* parameter = new_variable(name, type, Storage::automatic);
        parameter->is_parameter = true;
        require_size(*parameter);
        bind(name, {parameter});
        function.parameters.push_back(parameter);
    }
    take();
    const std::size_t nodes_before = unit_.expressions.size();
    function.body = block_items();
    function.body_nodes = unit_.expressions.size() - nodes_before;
    function.last_line = previous().position.line;
    close_scope();
    for (const Token& name : gotos_) {
        if (!labels_.contains(name.text)) check_.fail(name.position, "there is no label '{}'", name.text);
    }
    gotos_.clear();
    labels_.clear();
    function_ = nullptr;
}

}  // namespace alto::toolchain::c
