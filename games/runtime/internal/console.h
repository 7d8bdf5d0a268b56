#pragma once

// Erases the last character, even if it ended the row above.
void __erase_character(void);
