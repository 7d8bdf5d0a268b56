; The two inner loops that the frame rate rests on. Both invert pixels, so that drawing again erases.
; Each is entered by JMPRAM with AC2 one below a table of arguments.

#AltoConsts23.mu;

$To             $R0;    AC3
$Table          $R1;    AC2
$Count          $R2;    AC1
$From           $R3;    AC0
$Bits           $R7;
$ToStride       $R14;
$Home           $L4020,0,0;

%1,1777,100,Column;
%1,1777,101,Line;

; Column: a strip of a sprite, 16 pixels wide. AC0 is one row above its first word, and AC3 is where that word's left
; part goes. The table holds the rows less 1, the screen's stride, the sprite's stride, the shift, and the masks of
; the two words that a row falls into. Empty rows, which BITBLT would labour over, cost 11 cycles.

$FromStride     $R15;
$Shift          $R16;
$LeftMask       $R17;
$RightMask      $R10;

!17,20,Turn0,Turn1,Turn2,Turn3,Turn4,Turn5,Turn6,Turn7,Turn8,Turn9,Turn10,Turn11,Turn12,Turn13,Turn14,Turn15;
!1,2,Row,ColumnDone;
!1,2,Ink,NextRow;

Column:         L_ MAR_ Table+1;
                Table_ L;
                L_ MD, TASK;
                Count_ L;
                L_ MAR_ Table+1;
                Table_ L;
                L_ MD, TASK;
                ToStride_ L;
                L_ MAR_ Table+1;
                Table_ L;
                L_ MD, TASK;
                FromStride_ L;
                L_ MAR_ Table+1;
                Table_ L;
                L_ MD, TASK;
                Shift_ L;
                L_ MAR_ Table+1;
                Table_ L;
                L_ MD, TASK;
                LeftMask_ L;
                MAR_ Table+1;
                NOP;
                L_ MD, TASK;
                RightMask_ L, :Row;

Row:            T_ FromStride;
                L_ MAR_ From+T;
                From_ L;
                L_ T_ MD, BUS=0;
                Bits_ L, :Ink;
Ink:            SINK_ Shift, BUS;
                NOP, :Turn0;

; Rotating right by Shift takes at most a byte swap and four steps, one way or the other.
Turn4:          Bits_ L MRSH 1;
Right3:         L_ T_ Bits, :Turn3;
Turn3:          Bits_ L MRSH 1;
Right2:         L_ T_ Bits, :Turn2;
Turn2:          Bits_ L MRSH 1;
Right1:         L_ T_ Bits, :Turn1;
Turn1:          Bits_ L MRSH 1, :Turn0;
Turn12:         Bits_ L MLSH 1;
Left3:          L_ T_ Bits, :Turn13;
Turn13:         Bits_ L MLSH 1;
Left2:          L_ T_ Bits, :Turn14;
Turn14:         Bits_ L MLSH 1;
Left1:          L_ T_ Bits, :Turn15;
Turn15:         Bits_ L MLSH 1, :Turn0;
Turn5:          Bits_ L LCY 8, :Left3;
Turn6:          Bits_ L LCY 8, :Left2;
Turn7:          Bits_ L LCY 8, :Left1;
Turn8:          Bits_ L LCY 8, :Turn0;
Turn9:          Bits_ L LCY 8, :Right1;
Turn10:         Bits_ L LCY 8, :Right2;
Turn11:         Bits_ L LCY 8, :Right3;
Turn0:          TASK;
                NOP;

                MAR_ To;
                T_ Bits;
                T_ LeftMask.T;
                L_ MD XOR T;
                MAR_ To;
                TASK;
                MD_ M;
                MAR_ To+1;
                T_ Bits;
                T_ RightMask.T;
                L_ MD XOR T;
                MAR_ To+1;
                NOP;
                MD_ M, :NextRow;

NextRow:        T_ ToStride;
                L_ To+T;
                To_ L;
                L_ Count-1, BUS=0, TASK;
                Count_ L, :Row;

ColumnDone:     SWMODE;
                NOP, :Home;

; Line: from its left end, which is the bit AC0 of the word at AC3. The table holds the pixels less 1, the stride, the
; error, the slope as a fraction, and whether it is steep. It steps across the longer axis when the error overflows.

$Bit            $R3;
$Error          $R15;
$Slope          $R16;
$Steep          $R17;

!1,2,Pixel,LineDone;
!1,2,Straight,Diagonal;
!1,2,Vertical,Across;
!1,2,Stepped,NextWord;

Line:           L_ MAR_ Table+1;
                Table_ L;
                L_ MD, TASK;
                Count_ L;
                L_ MAR_ Table+1;
                Table_ L;
                L_ MD, TASK;
                ToStride_ L;
                L_ MAR_ Table+1;
                Table_ L;
                L_ MD, TASK;
                Error_ L;
                L_ MAR_ Table+1;
                Table_ L;
                L_ MD, TASK;
                Slope_ L;
                MAR_ Table+1;
                NOP;
                L_ MD, TASK;
                Steep_ L, :Pixel;

Pixel:          MAR_ To;
                T_ Bit;
                L_ MD XOR T;
                MAR_ To;
                TASK;
                MD_ M;
                T_ Slope;
                L_ Error+T;
                Error_ L, ALUCY;
                T_ ToStride, :Straight;
Straight:       SINK_ Steep, BUS=0;
                L_ To+T, :Vertical;
Vertical:       To_ L, :Stepped;
Diagonal:       L_ To+T;
                To_ L, :Across;
Across:         L_ Bit, BUSODD;
                Bit_ L RSH 1, :Stepped;
NextWord:       L_ 100000;
                Bit_ L;
                L_ To+1;
                To_ L, :Stepped;
Stepped:        L_ Count-1, BUS=0, TASK;
                Count_ L, :Pixel;

LineDone:       SWMODE;
                NOP, :Home;
