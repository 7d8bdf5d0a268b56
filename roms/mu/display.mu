; The display: four tasks that turn a list of control blocks into video, 60 fields a second.
;
; There is no frame buffer. Word 420 points to a chain of blocks, each at an even address and each describing
; a band across the screen, so blank parts of the screen need no memory and little time:
;
;       0   the next block, or 0
;       1   bit 0 half resolution, bit 1 white on black, bits 2-7 words of left margin, bits 8-15 words in a line
;       2   the address of the bitmap, which is even
;       3   scan lines in each field
;
; The picture is interlaced: one field shows the even lines and the next the odd ones.
;
; Only the word task stays awake across a TASK. The others lose their wakeup as they start, and so must finish
; within 20 cycles.

; THE VERTICAL TASK runs once a field. It raises the interrupt in 421, reads the cursor's position, and makes
; 420 look like the link of a block that is just ending. The cursor's row count starts far enough below zero
; to pass the blank lines at the top of the field.

!1,2,OddField,EvenField;

DisplayField:   MAR_ 426;
                L_ 1;
                BandLines_ L, T_ 0-1;
                L_ MD XOR T;
                T_ MD;
                MAR_ 420+1;
                CursorX_ L, EVENFIELD;
                L_ 177700-T, :OddField;
OddField:       L_ 177677-T;
EvenField:      CursorRow_ L;
                T_ Requests;
                L_ MD OR T;
                Requests_ L;
                L_ 420+1, TASK;
                Band_ L, :DisplayField;

; THE HORIZONTAL TASK runs when the word task has queued a line, and prepares the next. It leaves that line's
; addresses in LineWord and LineEnd, and word 1 of the block, bytes swapped, in Margin.

!1,2,SameBand,NextBand;
!1,1,SameBandMode;
!1,2,FullLine,HalfLine;
!1,2,EnterBand,EndOfList;
!1,2,FullBand,HalfBand;
!1,2,FromSecondLine,FromFirstLine;

DisplayLine:    MAR_ Band-1;
                L_ BandLines-1;
                BandLines_ L, SH=0;
                L_ T_ MD+1, BUS=0, :SameBand;           the link, in case it is needed
SameBand:       L_ T_ MD, SETMODE, :SameBandMode;
SameBandMode:   Margin_ L LCY 8, :FullLine;

; The word task left LineWord at the bitmap's next line. At full resolution that belongs to the other field.

FullLine:       T_ 377.T;
                L_ LineWord+T;
                LineWord_ L, :MarkEnd;
HalfLine:       T_ 377.T;
MarkEnd:        L_ LineWord+T, TASK;
LineReady:      LineEnd_ L, :DisplayLine;

NextBand:       MAR_ T, Band_ L, :EnterBand;
EndOfList:      BLOCK;                                  neither task runs again in this field
                TASK, :LineReady;

; Start at the bitmap's second line in the odd field at full resolution, and otherwise at its first.

EnterBand:      T_ 377;
                L_ MD AND T, T_ MD, SETMODE;
                MAR_ Band+1, :FullBand;
HalfBand:       LineEnd_ L, L_ T, BUS=0, :BandMargin;   true, as in any register load
FullBand:       LineEnd_ L, L_ T, EVENFIELD;
BandMargin:     Margin_ L LCY 8, :FromSecondLine;
FromSecondLine: T_ LineEnd-1, :BandBitmap;
FromFirstLine:  T_ ALLONES;
BandBitmap:     T_ MD+T+1;
                L_ LineEnd+T;
                LineEnd_ L, L_ T;
                T_ MD;
                LineWord_ L, L_ T, TASK;
                BandLines_ L, :DisplayLine;

; THE WORD TASK is awake while the 16-word queue in front of the video shift register has room. An empty queue
; shows background, so only the left margin has to be sent.

!1,2,SomeWords,NoWords;
!1,2,MarginWord,WordPair;
!1,2,MorePairs,LastPair;

DisplayWords:   T_ Margin;
                L_ 177400 AND T;
                L_ 77 AND T, SH=0;
                Margin_ L, :SomeWords;
SomeWords:      T_ LineEnd;
                L_ 177776+T, SH=0;
                LineEnd_ L, :MarginWord;                now the address of the last pair

MarginWord:     L_ Margin-1;
                SH=0, TASK;
                Margin_ L, DDR_ 0, :MarginWord;

; Two words in six cycles, all that the memory can give. A full screen spends half of the machine here.

WordPair:       MAR_ T_ LineWord;
                L_ LineEnd-T-1;
                L_ 2+T, SH<0;
                LineWord_ L, :MorePairs;
MorePairs:      DDR_ MD, TASK;
                DDR_ MD, :WordPair;

LastPair:       DDR_ MD, BLOCK;                         sleep until the next line, and wake the horizontal task
                DDR_ MD, TASK;
LineQueued:     NOP, :DisplayWords;
NoWords:        BLOCK;
                TASK, :LineQueued;

; THE CURSOR TASK hands the hardware, at the start of each line, the 16 bits that the refresh task fetched.

Cursor:         XPREG_ CursorX;
                TASK;
                CSR_ CursorBits, :Cursor;
