; CONVERT draws text: it ORs one slice of a character, 16 bits wide, into a bitmap.
;
;       AC2+disp        W, the words in a line of the bitmap; then B: the slice starts B bits from a word's right end
;       AC0             the word in the top line where it starts, minus W
;       AC3             the address of a self-relative pointer to the descriptor D
;       D               twice the width, plus 1; or twice the code of the character's next slice
;       D+1             high byte: blank lines on top. Low byte: lines stored, which lie just below D
;
; It leaves B in AC1 and half of D's word in AC3, and skips, with the carry set, after the last slice.
; Like BITBLT, it needs the table at 460 that software fills with 1, 3, 7 ... 177777.

$GlyphWord      $R10;   where the last line was drawn
$GlyphLines     $R35;   lines left
$GlyphMask      $R36;   the part of a rotated line that belongs in the first word

!17,1,ConvertLink;
!1,2,BlankLine,GlyphLine;
!1,2,GlyphFetch,GlyphDone;
!1,2,GlyphMerge,GlyphReplace;
!1,2,GlyphSpill,GlyphLineAgain;

; The opcode reads as an indirect reference by AC2, so Work already holds W. There is no register to keep it
; in, so it goes into IR, whose dispatch ConvertLink absorbs, and comes back as DISP.

Convert:        T_ AC2+1;
                MAR_ DISP+T;
                IR_ Work;
                L_ 3, :ConvertLink;
ConvertLink:    Link_ L;                                RotatedSlice
                T_ 17;
                L_ T_ MD.T;
                MAR_ 460+T;
                AC1_ L;
                L_ AC0;
                GlyphWord_ L;
                L_ MD, TASK;
                GlyphMask_ L;

                MAR_ T_ AC3;
                NOP;
                L_ MD+T;
                MAR_ M+1;
                AC3_ L;                                 D
                T_ 377;
                L_ MD AND T, T_ MD;
                GlyphLines_ L, L_ T;
                Work_ L LCY 8;
                T_ 377;
                L_ Work AND T, TASK;
                Work_ L;

SkipBlanks:     L_ Work-1, BUS=0;
                Work_ L, :BlankLine;
BlankLine:      T_ DISP;
                L_ GlyphWord+T, TASK;
                GlyphWord_ L, :SkipBlanks;

; Rotating a line left by B+1 puts both of its parts in place. Rotate0's address absorbs a count of 20.

GlyphLineAgain: T_ GlyphLines, BUS=0, :GlyphAddress;
GlyphLine:      T_ GlyphLines, BUS=0;
GlyphAddress:   MAR_ AC3-T, :GlyphFetch;
GlyphFetch:     L_ GlyphLines-1;
                GlyphLines_ L;
                L_ AC1+1;
                SINK_ M, BUS;
                L_ T_ MD, :Rotate0;

RotatedSlice:   T_ DISP;
                L_ MAR_ GlyphWord+T;
                GlyphWord_ L;
                T_ GlyphMask, BUS=0;
                T_ Work.T, :GlyphMerge;
GlyphReplace:   L_ T_ Work, :GlyphStore;                a zero in the table means store the line whole
GlyphMerge:     L_ MD OR T;
GlyphStore:     MAR_ GlyphWord;
                NOP;
                MD_ M;
                L_ Work XOR T;                          what falls into the second word
                SH=0, TASK;
                Work_ L, :GlyphSpill;
GlyphSpill:     MAR_ GlyphWord+1;
                T_ Work;
                L_ MD OR T;
                MAR_ GlyphWord+1;
                TASK;
                MD_ M, :GlyphLine;

; With no lines left, the word being read is D's. Only DNS can set the carry, so IR is given the fields of an
; instruction that shifts right into AC3 and skips on a carry.

GlyphDone:      IR_ 14023;
                L_ MD, TASK, :ShiftRight;
