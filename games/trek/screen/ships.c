// Ships on the short scan: hull and shields, flame, name, health and beams.
#include "screen/screen.h"

// A hull and its shields are put together out of sight, and then move as one. There is memory for so many; ships beyond
// those are bare hulls.
enum { VIEWS = 16, DETAILED = 8, PORTRAIT_WORDS = 3, PORTRAIT_SIZE = 46, LABEL_WORDS = 3, LABEL_DROP = 25 };
enum { BEAM_LINES = 3, FARTHEST_VISIBLE = 640, SPARK_FIELDS = 14, FIREBALL_FIELDS = 20, LABEL_SLACK = 3 };

typedef struct {
    Sprite sprite;
    unsigned bits[PORTRAIT_WORDS * PORTRAIT_SIZE];
} Portrait;

typedef struct {
    Sprite sprite;
    unsigned bits[LABEL_WORDS * SMALL_FONT_HEIGHT];
} Label;

typedef struct {
    unsigned host;  // NO_HOST if the view is free.
    bool seen;
    Mark body, spark, name;
    Portrait* portrait;
    Label* label;
    int heading;
    int health;
    unsigned direction, look;
    unsigned hits, hit_at;

    bool firing;
    unsigned beam_drawn_at;
    Segment beam[BEAM_LINES];
} View;

static Portrait portraits[DETAILED + 1], *spare_portrait = portraits + DETAILED;
static Label labels[DETAILED + 1], *spare_label = labels + DETAILED;
static View views[VIEWS], *views_end = views + 1;  // The first is our own.
static bool beam_has_moved;                        // In this frame.
static int repaints_left;                          // In this frame.
static Mark sights[2];

const Sprite* fireball_since(unsigned time) {
    const unsigned frame = (world.now - time) / FIREBALL_FIELDS;
    return frame < FIREBALL_FRAMES ? &fireball_art[frame] : 0;
}

static inline unsigned direction_of(int heading) { return (unsigned)(heading * 91 + 512) >> 10 & HULL_DIRECTIONS - 1; }

static const Sprite* paint_portrait(View* view, const Craft* craft, unsigned direction) {
    const Sprite* hull = &hull_art[craft->race * HULL_DIRECTIONS + direction];
    if (!view->portrait) {
        if (view >= views + DETAILED) return hull;
        view->portrait = &portraits[view - views];
    }
    if (repaints_left != 0) --repaints_left;
    Portrait* portrait = spare_portrait;
    spare_portrait = view->portrait;
    view->portrait = portrait;
    static Bitmap canvas = BITMAP_OVER(0, PORTRAIT_WORDS, PORTRAIT_SIZE, PORTRAIT_SIZE);
    canvas.bits = portrait->bits;
    bitmap_clear(&canvas);
    invert_sprite(&canvas, hull, PORTRAIT_SIZE / 2, PORTRAIT_SIZE / 2);
    if (craft->thrusting) invert_sprite(&canvas, &flame_art[direction / 2], PORTRAIT_SIZE / 2, PORTRAIT_SIZE / 2);
    if (craft->state == CLOAKED) shade_rectangle(&canvas, 0, 0, PORTRAIT_SIZE, PORTRAIT_SIZE, INK_CLEAR, dark_gray);
    for (int side = 0; side < SIDE_COUNT; ++side) {
        if (craft->shields[side] == 0) continue;
        const unsigned facing = (direction / 2 + side * (SHIELD_DIRECTIONS / 4)) % SHIELD_DIRECTIONS;
        const Sprite* arc = &shield_art[(craft->shields[side] - 1) * SHIELD_DIRECTIONS + facing];
        invert_sprite(&canvas, arc, PORTRAIT_SIZE / 2, PORTRAIT_SIZE / 2);
    }
    portrait->sprite = (Sprite){portrait->bits, PORTRAIT_WORDS, PORTRAIT_SIZE, -PORTRAIT_SIZE / 2, -PORTRAIT_SIZE / 2};
    return &portrait->sprite;
}

static inline unsigned look_of(const Craft* craft) {
    const int* level = craft->shields;
    const unsigned shields = (((level[0] << 3) + level[1] << 3) + level[2] << 3) + level[3];
    return (((shields << 1) + craft->thrusting << 2) + craft->race << 1) + (craft->state & 1);  // CLOAKED is odd.
}

static void draw_body(View* view, const Craft* craft, Vector at) {
    const Sprite* sprite = view->body.sprite;
    const unsigned look = look_of(craft);
    if (!sprite || ((look != view->look || craft->heading != view->heading) && repaints_left != 0)) {
        const unsigned direction = direction_of(craft->heading);
        if (!sprite || look != view->look || direction != view->direction)
            sprite = paint_portrait(view, craft, direction);
        view->heading = craft->heading;
        view->direction = direction;
        view->look = look;
    }
    show_mark(&view->body, sprite, at.x, at.y);
}

// The name, underlined for as far as the ship is healthy.
static void draw_label(View* view, const Craft* craft, Vector at) {
    if (!view->portrait) return;
    if (view->health != craft->health || !view->name.sprite) {
        view->health = craft->health;
        Label* label = spare_label;
        spare_label = view->label ? view->label : &labels[view - views];
        view->label = label;
        add_name(view->host);
        line_to_sprite(&label->sprite, label->bits, LABEL_WORDS);
        const int words = label->sprite.stride, width = -2 * label->sprite.left;
        const Bitmap canvas = BITMAP_OVER(label->bits, words, width, SMALL_FONT_HEIGHT);
        fill_rectangle(&canvas, 0, SMALL_FONT_HEIGHT - 1, width * craft->health / FULL_HEALTH, 1, INK_SET);
        label->sprite.height = SMALL_FONT_HEIGHT;
    }
    const Mark* name = &view->name;
    at.y += LABEL_DROP;
    const bool close = (unsigned)(at.x - name->x + LABEL_SLACK) <= 2 * LABEL_SLACK &&
                       (unsigned)(at.y - name->y + LABEL_SLACK) <= 2 * LABEL_SLACK;
    if (!hurried || !close || name->sprite != &view->label->sprite)
        show_mark(&view->name, &view->label->sprite, at.x, at.y);
}

static void hide_beam(View* view) {
    view->firing = false;
    for (int line = 0; line < BEAM_LINES; ++line) move_segment(&view->beam[line], 0, 0, 0, 0);
}

// Beams are the dearest thing on the screen, so only one is moved in a frame. Their outer lines sweep.
static void draw_beam(View* view, const Craft* craft, Vector at) {
    if (view->firing && (beam_has_moved || world.now - view->beam_drawn_at < (hurried ? 30 : 14))) return;
    beam_has_moved = view->firing = true;
    view->beam_drawn_at = world.now;
    const Race* race = &races[craft->race];
    int length = race->beam_range;
    if (world.ship.craft.race == TERRAN) length -= length >> 2;
    const int sweep = (world.now >> 4 & 3) + 2, spread = 1 + race->beam_spread * sweep / 16;
    const Vector muzzle = polar(16, craft->beam_angle);
    for (int line = 0; line < BEAM_LINES; ++line) {
        const Vector end = polar(length, craft->beam_angle + (line - 1) * spread);
        move_segment(&view->beam[line], at.x + muzzle.x, at.y - muzzle.y, at.x + end.x, at.y - end.y);
    }
}

static void hide_fittings(View* view) {
    hide_marks(&view->spark, &view->name + 1);
    if (view->firing) hide_beam(view);
}

static void hide_view(View* view) {
    hide_mark(&view->body);
    hide_fittings(view);
    view->host = NO_HOST;
}

static void draw_craft(View* view, const Craft* craft, Vector at) {
    if (craft->state == EXPLODING || craft->state == GONE) {
        const Sprite* fireball = craft->state == EXPLODING ? fireball_since(craft->exploded_at) : 0;
        hide_fittings(view);
        if (!fireball) hide_mark(&view->body);
        if (fireball) show_mark(&view->body, fireball, at.x, at.y);
        view->look = ~0U;
        return;
    }
    draw_body(view, craft, at);
    if (craft->beam_ticks != 0) {
        draw_beam(view, craft, at);
    } else if (view->firing) {
        hide_beam(view);
    }
    if (craft->hits != view->hits) {
        view->hits = craft->hits;
        view->hit_at = world.now;
        if (craft->hits != 0) move_mark(&view->spark, &fireball_art[1], at.x, at.y);
    } else if (view->spark.sprite && world.now - view->hit_at > SPARK_FIELDS) {
        hide_mark(&view->spark);
    }
    if (view != views) draw_label(view, craft, at);
}

// Two dots show where a torpedo would go, and move with the least turn.
static void draw_sights(void) {
    static unsigned heading;
    const Craft* craft = &world.ship.craft;
    if (!is_flying(craft)) {
        hide_marks(sights, sights + 2);
    } else if (changed(&heading, craft->heading) || !sights[0].sprite) {
        const Vector step = polar(56, craft->heading);
        show_mark(&sights[0], &dot_art[1], MIDDLE_X + step.x, MIDDLE_Y - step.y);
        show_mark(&sights[1], &dot_art[1], MIDDLE_X + 2 * step.x, MIDDLE_Y - 2 * step.y);
    }
}

void draw_own_ship(void) {
    beam_has_moved = false;
    repaints_left = hurried ? 2 : 3;
    draw_sights();
    draw_craft(views, &world.ship.craft, vector(MIDDLE_X, MIDDLE_Y));
}

static View* view_for(Contact* contact) {
    View* view = contact->view;
    if (view && view->host == contact->host) return view;
    for (view = views + 1; view != views_end && view->host != NO_HOST;) ++view;
    if (view == views + VIEWS) return 0;
    if (view == views_end) ++views_end;
    view->host = contact->host;
    view->hits = contact->craft.hits;
    return contact->view = view;
}

void draw_other_ships(void) {
    EACH_CONTACT(contact) {
        if (contact->range > FARTHEST_VISIBLE || world.ship.craft.state == JUMPING) continue;
        const Vector at = on_scan(offset_of_track(&contact->craft.track));
        View* view = at.x != BEYOND_VIEW ? view_for(contact) : 0;
        if (!view) continue;
        view->seen = true;
        draw_craft(view, &contact->craft, at);
    }
    for (View* view = views + 1; view != views_end; ++view) {
        if (!view->seen && view->host != NO_HOST) hide_view(view);
        view->seen = false;
    }
}

void hide_ships(void) {
    hide_marks(sights, sights + 2);
    for (View* view = views; view != views_end; ++view) hide_view(view);
}
