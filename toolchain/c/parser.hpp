#pragma once

#include <map>
#include <optional>
#include <set>
#include <unordered_map>
#include <utility>

#include "toolchain/c/checker.hpp"

namespace alto::toolchain::c {

// Recursive descent, with a function for each rule. Grouped by the file that implements each part.
class Parser {
public:
    explicit Parser(TranslationUnit& unit) : unit_(unit), types_(unit.types), check_(unit) {}

    // A unit may come in pieces, which each close with an `end` token and see what the earlier ones declared.
    void read_declarations(std::vector<Token> tokens);
    std::int64_t read_constant(std::vector<Token> tokens);
    void finish();

    // The function or variable that has this name at file scope, if any.
    const Variable* variable_named(std::string_view name) const;
    void define_type(const Token& name, const Type* type) { bind(name, {.type_name = type}); }

    // What to add to the message, should this name be used and not declared.
    void explain_absence(std::string name, std::string reason) { absences_[std::move(name)] = std::move(reason); }

private:
    using Node = Checker::Node;

    // parser.cpp: tokens and scopes
    struct Meaning {
        Variable* variable = nullptr;
        const Type* type_name = nullptr;
        Node enumerator = nullptr;
    };
    struct Tag {
        Record* record;
        const Type* type;
    };
    struct Scope {
        std::unordered_map<std::string_view, Meaning> names;
        std::unordered_map<std::string_view, Tag> tags;
        std::vector<Variable*> variables;
    };
    class Nesting {
    public:
        explicit Nesting(Parser& parser);
        ~Nesting() { --depth_; }
        Nesting(const Nesting&) = delete;
        Nesting& operator=(const Nesting&) = delete;

    private:
        int& depth_;
    };

    const Token& peek(std::size_t ahead = 0) const { return tokens_[std::min(next_ + ahead, tokens_.size() - 1)]; }
    const Token& previous() const { return tokens_[next_ - 1]; }
    Position here() const { return peek().position; }
    const Token& take();
    bool at(std::string_view text) const { return peek().text == text && peek().kind != Token::Kind::end; }
    bool accept(std::string_view text);
    void expect(std::string_view text);
    const Token& expect_name();
    [[noreturn]] void expected(std::string_view what) const;
    [[noreturn]] void unsupported(Position position, std::string_view what, std::string_view remedy) const;
    void refuse_unsupported_keyword() const;
    [[noreturn]] void unknown_name(std::string_view what) const;
    std::string whereabouts(Position earlier) const;
    const Meaning* meaning_of(std::string_view name) const;
    void bind(const Token& name, Meaning meaning);
    void close_scope();
    Variable* new_variable(const Token& name, const Type* type, Variable::Storage storage);

    // type_syntax.cpp
    struct Specifiers {
        const Type* type = nullptr;
        std::string_view storage;
        bool is_inline = false;
        bool is_interrupt_handler = false;
    };
    struct Parameter {
        Token name;
        const Type* type;
    };
    struct Derivation {
        Type shape;
        Position position;
        std::vector<Parameter> parameters;
    };
    struct Declarator {
        Token name;
        const Type* type = nullptr;
        std::vector<Parameter> parameters;
    };
    bool starts_type(const Token& token) const;
    bool accept_qualifier(Qualifiers& qualifiers);
    bool accept_storage(Specifiers& specifiers);
    Specifiers specifiers();
    const Type* plain_type();
    const Type* named_type(std::vector<std::string_view> words, Position position);
    const Type* tagged_type();
    Tag find_or_declare_tag(const Token& keyword, const Token& name);
    void record_body(Record& record);
    void add_member(Record& record, const Declarator& member);
    void enum_body(Record& record);
    Declarator declarator(const Type* base);
    std::vector<Derivation> derivations(Token& name);
    Derivation array_suffix();
    Derivation function_suffix();
    const Type* derive(const Type* base, const Derivation& derivation);
    const Type* sized_array(const Type* element, std::int64_t length, Position position);
    const Type* type_name();

    // declarations.cpp
    void declaration(std::vector<const Statement*>& statements);
    bool static_assertion();
    void declare_typedef(const Declarator& declared);
    Variable* declare_linked(const Specifiers& specifiers, const Declarator& declared);
    void declare_object(const Specifiers& specifiers, const Declarator& declared,
                        std::vector<const Statement*>& statements);
    void function_body(Variable& function, const Declarator& declared);
    void require_size(const Variable& variable) const;

    // initializers.cpp
    struct Level {
        const Type* type;
        int offset;
        int index = 0;
    };
    void initialize(Variable& variable);
    int braced_list(const Type* type, int offset, Variable& variable);
    int unbraced(const Type* type, int offset, Node value, Variable& variable);
    void designation(std::vector<Level>& path);
    void element(std::vector<Level>& path, Variable& variable);
    Level child_of(const Level& level) const;
    void add_initializer(Variable& variable, int offset, Node value);

    // statements.cpp
    struct Switch {
        Statement* statement;
        std::set<std::int64_t> values;
        bool has_default = false;
    };
    Statement* new_statement(Statement::Kind kind, Position position);
    const Statement* statement();
    const Statement* label();
    const Statement* case_label();
    const Statement* unlabelled_statement();
    const Statement* block_items();
    const Statement* loop_body();
    const Statement* for_statement(Position position);
    const Statement* switch_statement(Position position);
    const Statement* jump_statement();
    Node parenthesized();

    // expressions.cpp
    Node expression();
    Node assignment();
    Node conditional();
    std::int64_t integer_constant();
    Node binary(int loosest);
    Node cast();
    Node unary();
    Node postfix(Node operand);
    Node call(Node function);
    Node compound_literal(const Type* type, Position position);
    Node primary();
    Node named_value();
    Node number_literal(const Token& token);
    Node character_literal(const Token& token);
    std::vector<unsigned> characters_of(const Token& token) const;
    Node string_literal(const std::vector<unsigned>& characters, Position position);

    TranslationUnit& unit_;
    Types& types_;
    Checker check_;
    std::vector<Token> tokens_;
    std::size_t next_ = 0;
    int depth_ = 0;
    std::vector<Scope> scopes_{1};
    std::unordered_map<std::string_view, Variable*> linked_;
    std::map<std::string, std::string, std::less<>> absences_;

    int initialized_extent_ = 0;  // The first word that the current initialiser has not reached.

    Variable* function_ = nullptr;
    int loops_ = 0;
    std::vector<Switch> switches_;
    std::set<std::string_view> labels_;
    std::vector<Token> gotos_;
};

}  // namespace alto::toolchain::c
