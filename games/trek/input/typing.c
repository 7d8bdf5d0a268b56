// The line below the messages: a message, a name, or the letter after ESC.
#include "input/input.h"
#include "screen/screen.h"

enum { ESCAPE = 033, ERASE = '\b', ERASE_LINE = 0177, LONGEST_MESSAGE = LINE_LENGTH - NAME_LENGTH - 2 };

Typing typing = {.prompt = ""};

void begin_typing(Purpose purpose) {
    static const char* const prompts[] = {"",
                                          "Say: ", "Name: ", "Map Base Cloak Name Auto Quit  Terran Klingon Romulan?"};
    typing.purpose = purpose;
    typing.prompt = prompts[purpose];
    typing.text[typing.length = 0] = 0;
    ++typing.changes;
}

static void obey(char letter) {
    begin_typing(NOT_TYPING);
    switch (letter) {
        case 'a': give_helm_to_computer(); break;
        case 'b': deploy_base(); break;
        case 'c': toggle_cloak(); break;
        case 'd': scuttle_watched_base(); break;
        case 'k': choose_race(KLINGON); break;
        case 'm': turn_to_page(MAP_PAGE); break;
        case 'n': begin_typing(TYPING_NAME); break;
        case 'q': quit_game(); break;
        case 'r': choose_race(ROMULAN); break;
        case 't': choose_race(TERRAN); break;
    }
}

static void finish_line(void) {
    if (typing.length != 0 && typing.purpose == TYPING_NAME) set_name(typing.text);
    if (typing.length != 0 && typing.purpose == TYPING_MESSAGE) say(typing.text);
    begin_typing(NOT_TYPING);
}

void type(char character) {
    if (typing.purpose == TYPING_COMMAND) {
        obey(character | ('a' - 'A'));
    } else if (character == ESCAPE) {
        turn_to_page(SCAN_PAGE);
        begin_typing(typing.purpose == NOT_TYPING ? TYPING_COMMAND : NOT_TYPING);
    } else if (character == '\n') {
        if (typing.purpose == NOT_TYPING)
            begin_typing(TYPING_MESSAGE);
        else
            finish_line();
    } else if (character == ERASE_LINE) {
        begin_typing(NOT_TYPING);
    } else if (character == ERASE) {
        if (typing.length != 0) typing.text[--typing.length] = 0;
    } else if (character >= ' ') {
        if (typing.purpose == NOT_TYPING) begin_typing(TYPING_MESSAGE);
        if (typing.length == (typing.purpose == TYPING_NAME ? NAME_LENGTH : LONGEST_MESSAGE)) return;
        typing.text[typing.length++] = character;
        typing.text[typing.length] = 0;
    }
    ++typing.changes;
}
