#include <utility>

#include "emulator/lab/assembly.hpp"
#include "emulator/ui/launcher/launcher.hpp"
#include "support/error.hpp"

namespace alto::ui {
namespace {

struct ModelText {
    Model model;
    std::string_view title;
    std::string_view remark;
};

// In the order of Model.
constexpr std::array<ModelText, 4> model_texts{{
    {Model::alto1, "Alto I", "The first model, with 64K words of memory. It needs Xerox's PROMs."},
    {Model::alto2, "Alto II", "With extended memory and 1K of control RAM. Most software runs on it."},
    {Model::alto2_2k, "Alto II, 2K ROM", "With Mesa's microcode in a second ROM. It needs Xerox's PROMs."},
    {Model::alto2_3k, "Alto II, 3K RAM", "With three banks of control RAM."},
}};

const ModelText& text_of(Model model) { return model_texts.at(static_cast<std::size_t>(model)); }

// The wanted model if the microcode is there for it, or else one of the two basic ones. Throws what the Alto II lacks.
Model model_that_runs(Model wanted, const std::optional<Path>& roms) {
    for (const Model model : {wanted, Model::alto2, Model::alto1}) {
        try {
            lab::firmware_for(model, roms);
            return model;
        } catch (const Error&) {
            continue;
        }
    }
    lab::firmware_for(Model::alto2, roms);
    return Model::alto2;
}

}  // namespace

std::string Launcher::machine_name() const {
    return std::string(text_of(library_.model).title) + (library_.roms ? ", Xerox's PROMs…" : ", our ROM…");
}

// Throws Error if that cannot run.
void Launcher::choose_machine(Model model, const std::optional<Path>& roms) {
    lab::firmware_for(model, roms);
    remember([&](Library& library) {
        library.model = model;
        library.roms = roms;
    });
    previews_.clear();
}

void Launcher::draw_machine_page() {
    Page page(gui(), {"Machine", "The Alto that boots your packs", {{"Done", [this] { go_back(); }, Emphasis::main}}},
              std::exchange(just_turned_, false));
    const auto marked = [](bool chosen) { return chosen ? Emphasis::chosen : Emphasis::plain; };
    const auto use_roms = [this](const std::optional<Path>& roms) {
        choose_machine(model_that_runs(library_.model, roms), roms);
    };

    page.heading("Microcode");
    page.choices({{"Our ROM", [use_roms] { use_roms(std::nullopt); }, marked(!library_.roms)},
                  {"Xerox's PROMs…",
                   [this, use_roms] {
                       browse({"Find the PROMs", {}, true, use_roms});
                   },
                   marked(library_.roms.has_value())}});
    page.paragraph(library_.roms
                       ? "The dumps in " + library_.roms->string()
                       : "Altissimo has microcode of its own, which boots Xerox's software. If you have dumps "
                         "of Xerox's PROMs, choose their folder: they are found by content, at any depth.");

    std::vector<Choice> choices;
    for (const ModelText& text : model_texts) {
        const auto choose = [this, model = text.model] {
            notices_.clear();
            notices_.attempt([&] {
                if (!library_.roms && model_that_runs(model, std::nullopt) != model)
                    throw Error("the {} needs Xerox's PROMs; choose their folder first", text_of(model).title);
                choose_machine(model, library_.roms);
            });
        };
        choices.push_back({std::string(text.title), choose, marked(text.model == library_.model)});
    }
    page.heading("Model");
    page.choices(choices);
    page.paragraph(text_of(library_.model).remark);
    page.end();
}

}  // namespace alto::ui
