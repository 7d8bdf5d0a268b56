#include "emulator/machine/model.hpp"

#include "support/text.hpp"

namespace alto {

std::optional<Model> model_named(std::string_view name) {
    for (std::size_t number = 0; number < models.size(); ++number) {
        if (equal_ignoring_case(name, models[number].name)) return static_cast<Model>(number);
    }
    return std::nullopt;
}

}  // namespace alto
