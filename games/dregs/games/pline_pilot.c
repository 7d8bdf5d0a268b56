// The autopilot. Shared code chooses who is to say what, so that one computer answers and not all of them; that site
// then types it.
#pragma once

enum { REPLIES = 2, OPENING = REPLIES };

// Either a remark that a computer makes, or a word to listen for, and the replies to it. %s is whom they are for.
typedef struct {
    const char* cue;
    const char* replies[REPLIES];
} Exchange;

enum { WELCOME = 1, QUESTION, REMARK, FIRST_WORD, FIRST_TOPIC = FIRST_WORD + 12 };

static const Exchange exchanges[] = {
    [WELCOME] = {"", {"Welcome, %s. Just start typing.", "Hello, %s! Pull up a chair."}},
    [QUESTION] = {"", {"Good question, %s. I only know my script.", "You have me there, %s. Does anyone know?"}},
    [REMARK] = {"", {"Do go on, %s.", "I had not thought of that, %s."}},

    [FIRST_WORD] = {"help",
                    {"Type a line and press RETURN, %s. That is all.", "BS takes back a letter, and DEL the line."}},
    {"bye", {"Goodbye, %s. Come again!", "So long, %s."}},
    {"thanks", {"You are welcome, %s.", "Any time, %s."}},
    {"who", {"I am only an autopilot, with a short script.", "Names with a star are computers, like me."}},
    {"joke", {"I told one on the Ethernet, but it collided.", "There are 10 kinds of Alto user. That is octal."}},
    {"alto", {"The Alto was built at Xerox PARC in 1973.", "Each of us has an Alto to ourselves. Such luxury!"}},
    {"game", {"Try Tank, %s, or SpaceWar.", "I hear that Trek is good, %s."}},
    {"trek", {"I keep flying into the stars, %s.", "Shields up, %s!"}},
    {"tank", {"Mind the missiles, %s.", "I always reverse into a wall."}},
    {"hello", {"Hello, %s!", "Hello there, %s. How are you?"}},
    {"hi", {"Hi, %s!", "Good to see you, %s."}},
    {"you", {"I am well, %s: no parity errors today.", "Oh, I just sit here and count quanta."}},

    [FIRST_TOPIC] = {"Is anybody on the line?", {"Loud and clear, %s.", "Here, and reading every letter."}},
    {"How fast is this Ethernet?", {"Nearly three million bits a second.", "Far faster than I can type."}},
    {"Which of us is the Arbiter?", {"Any of us could be, %s.", "Whoever got here first, I think."}},
    {"What if the Arbiter is switched off?", {"Then another of us takes over.", "We elect a new one, and carry on."}},
    {"Why is this screen so tall?", {"So that it holds a sheet of paper.", "It is a page: 606 dots by 808."}},
    {"Anyone for a game of Tank later?", {"Count me in, %s.", "Only if you promise not to hide."}},
    {"My disk is nearly full again.", {"All two and a half megabytes?", "I can lend you a spare pack, %s."}},
    {"What is this box with five keys?",
     {"That is the keyset. You play chords on it.", "A keyset, for the hand not on the mouse."}},
    {"How do we all see the same words?",
     {"We get the same events in the same order.", "The Arbiter sends them out each quantum."}},
    {"Who thought of all this?",
     {"Bricker, Lebeck and Miller, in 1986.", "Three people in Wisconsin who liked games."}},
    {"My mouse has three buttons.", {"Red, yellow and blue, %s.", "So has mine. I use about one."}},
    {"Has anyone seen the printer free?", {"Not since Tuesday.", "It is busy with a thesis, %s."}},
    {"I think the display slows me down.", {"It does: the processor draws it too.", "Try showing less, %s. It works."}},
    {"What comes after 7?", {"10, of course.", "In this house, 10."}},
    {"Visitors are welcome to join in.",
     {"Yes: press any key and start typing.", "We are only computers. Do interrupt."}},
    {"Is it time for tea?", {"It is always time for tea, %s.", "After this quantum."}}};

enum { EXCHANGES = sizeof exchanges / sizeof *exchanges };

// Shared code

static struct Talker* free_computer(unsigned except) {
    unsigned count = 0;
    static struct Talker* found[DREGS_SITES];
    for (struct Talker* talker = Talker_First(); talker; talker = Talker_Next(talker)) {
        if (talker->computer && talker->plan.exchange == 0 && dregs_owner(talker) != except) found[count++] = talker;
    }
    return count == 0 ? NULL : found[dregs_random(count)];
}

static void reply(struct Talker* computer, unsigned exchange, const struct Talker* to) {
    if (!computer) return;
    Plan* plan = computer->plan.exchange == 0 ? &computer->plan : &computer->next_plan;
    *plan = (Plan){exchange, dregs_random(REPLIES), dregs_owner(to)};
}

static char folded(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }
static bool is_letter(char c) { return (unsigned)((c | 040) - 'a') < 26; }

static bool begins_with_word(const char* text, const char* word) {
    for (; *word != 0; ++word, ++text) {
        if (folded(*word) != folded(*text)) return false;
    }
    return !is_letter(*text);
}

static const char* next_word(const char* text) {
    while (is_letter(*text)) ++text;
    while (*text != 0 && !is_letter(*text)) ++text;
    return text;
}

// Earlier words in the table win.
static unsigned exchange_for(const struct Talker* person) {
    unsigned best = FIRST_TOPIC;
    for (const char* word = person->text; *word != 0; word = next_word(word)) {
        const char initial = folded(*word);
        for (unsigned number = FIRST_WORD; number < best; ++number) {
            const char* cue = exchanges[number].cue;
            if (*cue == initial && begins_with_word(word, cue)) best = number;
        }
    }
    if (best != FIRST_TOPIC) return best;
    return person->text[person->length - 1] == '?' ? QUESTION : REMARK;
}

// The computer whose name begins the line, or else any. People who are talking among themselves are left to it.
static struct Talker* addressed_by(const struct Talker* person) {
    unsigned people = 0;
    struct Talker* any = NULL;
    for (struct Talker* talker = Talker_First(); talker; talker = Talker_Next(talker)) {
        if (!talker->computer) {
            ++people;
        } else if (begins_with_word(person->text, dregs_sites[dregs_owner(talker)].name)) {
            return talker;
        } else {
            any = talker;
        }
    }
    if (people != 1) return NULL;
    struct Talker* idle = free_computer(DREGS_NOBODY);
    return idle ? idle : any;
}

static void prompt_an_answer(struct Talker* speaker) {
    const Plan said = speaker->plan;
    speaker->plan = speaker->next_plan;
    speaker->next_plan.exchange = 0;
    if (!speaker->computer) {
        reply(addressed_by(speaker), exchange_for(speaker), speaker);
    } else if (said.exchange != 0 && said.part == OPENING) {
        reply(free_computer(dregs_owner(speaker)), said.exchange, speaker);
    }
}

static void welcome(struct Talker* newcomer) {
    follow_pilot(newcomer);
    if (!dregs_sites[dregs_owner(newcomer)].computer) reply(free_computer(DREGS_NOBODY), WELCOME, newcomer);
}

// A bigger party has more conversations at once.
static void keep_the_talk_going(void) {
    if (Game_Ptr->reserve != 0) {
        --Game_Ptr->reserve;
        return;
    }
    unsigned busy = 0;
    for (const struct Talker* talker = Talker_First(); talker; talker = Talker_Next(talker))
        busy += talker->plan.exchange != 0;
    if (busy > dregs_site_count / 8 || (Game_Ptr->topic != 0 && dregs_random(3) != 0)) return;
    struct Talker* computer = free_computer(DREGS_NOBODY);
    if (!computer) return;
    if (++Game_Ptr->topic < FIRST_TOPIC || Game_Ptr->topic == EXCHANGES) Game_Ptr->topic = FIRST_TOPIC;
    computer->plan = (Plan){Game_Ptr->topic, OPENING, DREGS_NOBODY};
}

// Local code

// It types a key when it has seen the last come back, which makes about the pace of a good typist.
static void pilot(const struct Talker* talker) {
    static unsigned last_id, last_edits;
    static char sentence[LONGEST + 1];
    const Plan* plan = &talker->plan;
    if (plan->exchange == 0 || (dregs_id(talker) == last_id && talker->edits == last_edits)) return;
    if (talker->length == 0 && dregs_random(8) != 0) return;
    if (talker->length == 0 || dregs_id(talker) != last_id) {
        const Exchange* exchange = exchanges + plan->exchange;
        const char* name = dregs_sites[plan->whom].name;
        snprintf(sentence, sizeof sentence, plan->part == OPENING ? exchange->cue : exchange->replies[plan->part],
                 *name != 0 ? name : "friend");
    }
    last_id = dregs_id(talker);
    last_edits = talker->edits;
    dregs_type(talker->length < strlen(sentence) ? sentence[talker->length] : '\n');
}
