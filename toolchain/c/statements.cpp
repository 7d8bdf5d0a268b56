#include "toolchain/c/parser.hpp"

namespace alto::toolchain::c {

Statement* Parser::new_statement(Statement::Kind kind, Position position) {
    return &unit_.statements.emplace_back(Statement{kind, position});
}

// statement = label* unlabelled-statement
const Statement* Parser::statement() {
    const Nesting nesting(*this);
    const Statement* found = label();
    if (found == nullptr) return unlabelled_statement();
    Statement* block = new_statement(Statement::Kind::block, found->position);
    for (; found != nullptr; found = label()) block->children.push_back(found);
    block->children.push_back(unlabelled_statement());
    return block;
}

// label = (name | "case" constant | "default") ":"
const Statement* Parser::label() {
    if (at("case") || at("default")) return case_label();
    if (peek().kind != Token::Kind::name || peek(1).text != ":") return nullptr;
    Statement* found = new_statement(Statement::Kind::label, here());
    found->label = take().text;
    if (!labels_.insert(found->label).second)
        check_.fail(found->position, "there is already a label '{}'", found->label);
    take();
    return found;
}

const Statement* Parser::case_label() {
    Statement* found = new_statement(Statement::Kind::case_label, here());
    if (switches_.empty()) check_.fail(here(), "'{}' is outside any switch", peek().text);
    Switch& owner = switches_.back();
    if (take().text == "case") {
        found->expression = check_.number(found->position, integer_constant(), owner.statement->expression->type);
        if (!owner.values.insert(found->expression->value).second)
            check_.fail(found->position, "there is already a case {}", found->expression->value);
    } else if (std::exchange(owner.has_default, true)) {
        check_.fail(found->position, "there is already a default");
    }
    expect(":");
    owner.statement->children.push_back(found);
    return found;
}

// block-items = (label | declaration | statement)* "}"
const Statement* Parser::block_items() {
    Statement* block = new_statement(Statement::Kind::block, previous().position);
    while (!accept("}")) {
        if (peek().kind == Token::Kind::end) check_.fail(block->position, "this '{{' is never closed");
        if (const Statement* found = label()) {
            block->children.push_back(found);
        } else if (starts_type(peek()) || at("_Static_assert")) {
            declaration(block->children);
        } else {
            block->children.push_back(statement());
        }
    }
    return block;
}

Checker::Node Parser::parenthesized() {
    expect("(");
    const Node inside = expression();
    expect(")");
    return inside;
}

const Statement* Parser::loop_body() {
    ++loops_;
    const Statement* body = statement();
    --loops_;
    return body;
}

const Statement* Parser::unlabelled_statement() {
    const Position position = here();
    if (accept("{")) {
        scopes_.emplace_back();
        const Statement* block = block_items();
        close_scope();
        return block;
    }
    if (accept("for")) return for_statement(position);
    if (accept("switch")) return switch_statement(position);
    if (at("goto") || at("break") || at("continue") || at("return")) return jump_statement();
    Statement* result = new_statement(Statement::Kind::block, position);
    if (accept("if")) {
        result->kind = Statement::Kind::if_else;
        result->expression = check_.truth(parenthesized());
        result->body = statement();
        if (accept("else")) result->otherwise = statement();
    } else if (accept("while")) {
        result->kind = Statement::Kind::loop;
        result->expression = check_.truth(parenthesized());
        result->body = loop_body();
    } else if (accept("do")) {
        result->kind = Statement::Kind::do_loop;
        result->body = loop_body();
        expect("while");
        result->expression = check_.truth(parenthesized());
        expect(";");
    } else if (!accept(";")) {
        result->kind = Statement::Kind::expression;
        result->expression = check_.value(expression());
        expect(";");
    }
    return result;
}

// for-statement = "for" "(" (declaration | expression? ";") expression? ";" expression? ")" statement
const Statement* Parser::for_statement(Position position) {
    Statement* block = new_statement(Statement::Kind::block, position);
    Statement* loop = new_statement(Statement::Kind::loop, position);
    expect("(");
    scopes_.emplace_back();
    if (starts_type(peek())) {
        declaration(block->children);
    } else if (!accept(";")) {
        Statement* first = new_statement(Statement::Kind::expression, here());
        first->expression = check_.value(expression());
        block->children.push_back(first);
        expect(";");
    }
    if (!at(";")) loop->expression = check_.truth(expression());
    expect(";");
    if (!at(")")) loop->step = check_.value(expression());
    expect(")");
    loop->body = loop_body();
    close_scope();
    block->children.push_back(loop);
    return block;
}

const Statement* Parser::switch_statement(Position position) {
    Statement* result = new_statement(Statement::Kind::switch_on, position);
    result->expression = check_.promoted_integer(parenthesized());
    switches_.push_back({result});
    result->body = statement();
    switches_.pop_back();
    return result;
}

// jump-statement = ("goto" name | "break" | "continue" | "return" expression?) ";"
const Statement* Parser::jump_statement() {
    const Token& keyword = take();
    Statement* result = new_statement(Statement::Kind::return_from, keyword.position);
    const Type* returned = function_->type->target;
    if (keyword.text == "goto") {
        result->kind = Statement::Kind::go_to;
        result->label = gotos_.emplace_back(expect_name()).text;
    } else if (keyword.text != "return") {
        const bool is_break = keyword.text == "break";
        result->kind = is_break ? Statement::Kind::break_out : Statement::Kind::continue_loop;
        if (loops_ == 0 && (!is_break || switches_.empty()))
            check_.fail(keyword.position, "'{}' is outside any loop", keyword.text);
    } else if (at(";")) {
        if (!returned->is_void()) check_.fail(keyword.position, "'{}' must return a value", function_->name);
    } else {
        const Node value = expression();
        if (returned->is_void() && !value->type->is_void())
            check_.fail(value->position, "'{}' returns no value", function_->name);
        result->expression = returned->is_void() ? value : check_.converted(value, returned);
    }
    expect(";");
    return result;
}

}  // namespace alto::toolchain::c
