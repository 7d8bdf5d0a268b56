; BITBLT, the setting up: from the table to the registers of bitblt_lines.mu. AC1 is the number of lines done.
;
; The rectangles may overlap, so no bit may be written before it has been read. Lines go upward unless the
; destination is above the source, and words go leftward unless it is to the left.
;
; Masks come from the table that software keeps at 457: the word at 477-n has its first n bits clear.

; Registers borrowed until the loops need them.
$FirstRow       $R35;   of the rectangle, to be drawn now
$Upward         $R42;   negative if the lines go upward
$Leftward       $R41;   negative if the words go leftward
$Indent         $R51;   destination bits to the left of the rectangle, in its first word
$WholeBits      $R50;   20 times LineWords
$FirstX         $R10;   from a rectangle's left edge to the word behind its first, plus 20 to stay positive
$Rewind         $R36;   from the end of a line back to its start
$Multiplier     $R7;
$Multiplicand   $R5;

!1,2,HasWidth,NoWidth;
!1,2,HasArea,NoArea;
!1,2,GoRight,GoLeft;
!1,2,ManyWords,OneWord;
!1,2,Locate,GoUp;
!1,2,JumpDown,JumpUp;
!1,2,ProductShift,ProductAdd;
!1,2,ProductBit,Located;
!1,2,BothLocated,LocateAgain;

; Compare the two corners.

Bitblt:         T_ AC2;
                MAR_ 4+T;
                IR_ 2;                                  for Locate
                L_ MD;
                Indent_ L;
                L_ MD;
                MAR_ 12+T;
                Upward_ L;
                T_ Indent;
                L_ 17 AND T;
                Indent_ L;
                L_ MD-T-1;
                Leftward_ L;
                T_ Upward;
                L_ MD-T-1, TASK;
                Upward_ L;

; Is there anything to draw?

                T_ AC2;
                MAR_ 7+T;
                T_ AC1;
                L_ MD-T-1;
                AC1_ L, L_ T;
                FirstRow_ L;
                T_ MD, BUS=0;
                L_ AC1 OR T, :HasWidth;
NoWidth:        L_ 0, :ClearAC1;
HasWidth:       L_ Indent+T, SH<0, TASK;
                LineWords_ L, :HasArea;                 for now, bits
NoArea:         L_ 0, :ClearAC1;

; The left and right edges, and the number of words.

HasArea:        T_ Indent;
                MAR_ 477-T;
                T_ LineWords-1;
                L_ 177760 AND T;
                WholeBits_ L;
                T_ 17.T;
                L_ MD+1;
                MAR_ 477-T-1;
                FirstEdge_ L;
                L_ 5;
                Link_ L;                                RotatedWidth
                T_ MD;
                L_ 0-T, TASK;
                LastEdge_ L;
                L_ T_ WholeBits, :Rotate14;
RotatedWidth:   L_ Work;
                TASK;
                LineWords_ L;

; All that depends on the horizontal direction. Both ways end with T at -1 for right and 0 for left.

                T_ Leftward+1;
                L_ T_ 17.T;
                MAR_ 477-T;
                Skew_ L;
                L_ Leftward;
                T_ LastEdge, SH<0;
                L_ FirstEdge, :GoRight;
GoRight:        T_ Indent;
                L_ 17-T;
                FirstX_ L, T_ 0-1;
                L_ LineWords XOR T, :Directed;
GoLeft:         LastEdge_ L, L_ T;
                FirstEdge_ L;
                T_ Indent;
                L_ 40-T;
                T_ WholeBits;
                L_ M+T;
                FirstX_ L, T_ 0;
                L_ LineWords+1;
Directed:       Rewind_ L;
                L_ MD XOR T;
                FreshMask_ L;
                L_ 1 OR T, TASK;
                Behind_ L;

; A line of one word has both edges in it. As they are coded, their sum is their overlap.

                SINK_ LineWords, BUS=0;
                T_ LastEdge, :ManyWords;
OneWord:        L_ FirstEdge+T;
                FirstEdge_ L;
ManyWords:      L_ Upward;
                L_ AC1, SH<0;
                NOP, :Locate;
GoUp:           FirstRow_ L;

; Find the word behind the first, and the jump between lines, of the bitmap that is described at AC2+DISP.
; This runs for the destination and then for the source, each time moving the last results along.

Locate:         T_ DISP+1;
LocateCorner:   MAR_ AC2+T+1;
                L_ Source;
                Target_ L;
                T_ FirstX;
                L_ MD+T;
                Source_ L RSH 1;
                T_ FirstRow;
                L_ MD+T;
                Multiplicand_ L;
                L_ SourceJump, TASK;
                TargetJump_ L;

                L_ Source;
                Source_ L RSH 1;
                T_ DISP;
                MAR_ AC2+T;
                L_ Source;
                Source_ L RSH 1;
                L_ Source;
                Source_ L RSH 1;
                T_ Source-1;
                L_ MD+T;
                Source_ L;                              base + x/20 - 1
                L_ Upward;
                L_ T_ MD, SH<0;
                Multiplier_ L, :JumpDown;
JumpDown:       L_ Rewind+T, :SetJump;
JumpUp:         L_ Rewind-T;
SetJump:        SINK_ Multiplicand, BUS=0, TASK;
                SourceJump_ L, :ProductBit;

; Add y times the words in a line, unless y is 0. The loop ends with the last 1 of the multiplier.

ProductBit:     SINK_ Multiplier, BUSODD;
                L_ T_ Multiplicand, :ProductShift;
ProductAdd:     L_ Source+T;
                Source_ L, L_ T;
ProductShift:   Multiplicand_ L LSH 1;
                L_ Multiplier, BUS=0, TASK;
                Multiplier_ L RSH 1, :ProductBit;

Located:        SINK_ DISP, SINK_ Disp10, BUS=0;
                IR_ 10, :BothLocated;
LocateAgain:    T_ DISP+1, :LocateCorner;

BothLocated:    MAR_ AC2;
                NOP;
                IR_ MD, SINK_ MDLow7;
                L_ DISP, SINK_ Disp14, TASK;
                Link_ L, :BitbltLine;
