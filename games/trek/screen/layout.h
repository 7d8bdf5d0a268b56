// Where things are on the screen's bitmap.
//
//   long scan | velocity, energy, hull | stardate, damage report,
//             | direction, thrust      | stocks, fire buttons
//   messages                           | scores
//   short scan, or the map, or help
//   keys
#pragma once

enum { WIDTH = 480, WORDS = WIDTH / 16, LEFT_MARGIN = 64, TOP_MARGIN = 58 };
enum { PANEL_HEIGHT = 184, RADIO_TOP = PANEL_HEIGHT + 3, SCAN_TOP = RADIO_TOP + 53, SCAN_HEIGHT = 432 };
enum { SCAN_BOTTOM = SCAN_TOP + SCAN_HEIGHT, HEIGHT = SCAN_BOTTOM + 14 };
enum { MIDDLE_X = WIDTH / 2, MIDDLE_Y = SCAN_TOP + SCAN_HEIGHT / 2 };

enum { LONG_SCAN_SIZE = PANEL_HEIGHT, LONG_SCAN_MIDDLE = LONG_SCAN_SIZE / 2 };

enum { DIAL_X = 228, DIAL_RADIUS = 38, AIM_RADIUS = 24, VELOCITY_Y = 42, DIRECTION_Y = 133 };
enum { BAR_WIDTH = 14, BAR_HEIGHT = 72, UPPER_BARS = 6, LOWER_BARS = 97, LEFT_BAR = 284, RIGHT_BAR = 323 };

enum { COLUMN_X = 352, COLUMN_WIDTH = WIDTH - 4 - COLUMN_X, REPORT_TOP = 39, REPORT_LINES = 7, STOCKS_TOP = 116 };
enum {
    BUTTON_WIDTH = 60,
    BUTTON_HEIGHT = 26,
    BUTTONS_TOP = 153,
    TORPEDO_BUTTON = COLUMN_X + COLUMN_WIDTH - BUTTON_WIDTH
};

enum { SCORES_X = 368, SCORE_LINES = 5, LINE_PITCH = 10 };
