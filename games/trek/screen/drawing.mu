; The two inner loops that the frame rate rests on. Both invert pixels, so that drawing again erases.

#AltoConsts23.mu;

$To             $R0;    AC3
$Count          $R2;    AC1
$Bits           $R7;
$ToStride       $R14;
$Home           $L4020,0,0;

%1,1777,37,Trap;
%1,1777,100,Line;

; The instruction 70000, like any that the ROM does not know, comes here. It is invert_sprite: AC0 is a Bitmap, AC1 a
; Sprite, and AC2 and AC3 are x and y. It goes down each 16-pixel column in turn. An empty word, which BITBLT would
; labour over, costs 11 cycles.

$Bitmap         $R3;
$Sprite         $R2;
$X              $R1;    in pixels, and later in words
$Y              $R0;
$From           $R3;
$FromStride     $R15;
$Shift          $R16;
$LeftMask       $R17;   what of a rotated row goes into the first word: nothing, if that is off the bitmap
$RightMask      $R10;
$FirstFrom      $R41;   at the top of this column
$FirstTo        $R42;
$Top            $R43;
$Bottom         $R44;
$LastRow        $R45;
$Columns        $R46;   still to do
$Mask           $R47;

!17,20,Turn0,Turn1,Turn2,Turn3,Turn4,Turn5,Turn6,Turn7,Turn8,Turn9,Turn10,Turn11,Turn12,Turn13,Turn14,Turn15;
!1,2,FindTop,CutBottom;
!1,2,Clipped,SkipRow;
!1,2,Visible,Invisible;
!1,2,Multiply,Multiplied;
!1,2,Double,AddRows;
!1,2,Upright,Flipped;
!1,2,Column,SpriteDone;
!1,2,LeftInside,LeftOutside;
!1,2,RightInside,RightOutside;
!1,2,Row,NextColumn;
!1,2,Ink,NextRow;

Trap:           MAR_ Sprite+1;
                NOP;
                L_ MD, TASK;
                FromStride_ L;
                MAR_ Sprite;
                T_ FromStride;
                L_ MD-T, TASK;
                FirstFrom_ L;
                T_ 3;
                MAR_ Sprite+T;
                T_ X;
                L_ MD+T, TASK;
                X_ L;
                T_ 4;
                MAR_ Sprite+T;
                T_ Y;
                L_ MD+T, TASK;
                Y_ L;
                T_ 2;
                MAR_ Sprite+T;
                T_ Y;
                L_ MD+T, TASK;
                Bottom_ L;

                T_ 5;
                MAR_ Bitmap+T;
                T_ Bottom;
                L_ MD-T;
                L_ M+T, SH<0;
                T_ 3, :FindTop;
CutBottom:      Bottom_ L, :FindTop;
FindTop:        MAR_ Bitmap+T;
                NOP;
                L_ MD, TASK;
                Top_ L;
ClipTop:        T_ Top;
                L_ Y-T;
                T_ FirstFrom, SH<0;
                L_ FromStride+T, :Clipped;
SkipRow:        FirstFrom_ L;
                L_ Y+1, TASK;
                Y_ L, :ClipTop;
Clipped:        T_ Y;
                L_ Bottom-T-1;
                LastRow_ L, SH<0, TASK;
                NOP, :Visible;
Invisible:      NOP, :SpriteDone;

Visible:        MAR_ Bitmap;
                NOP;
                L_ MD, TASK;
                FirstTo_ L;
                MAR_ Bitmap+1;
                NOP;
                L_ MD;
                Bits_ L, TASK;
                ToStride_ L, :Multiply;
Multiply:       L_ Bits, BUSODD;
                Bits_ L RSH 1, :Double;
AddRows:        T_ Y;
                L_ FirstTo+T;
                FirstTo_ L, :Double;
Double:         L_ Y;
                Y_ L LSH 1;
                SINK_ Bits, BUS=0, TASK;
                NOP, :Multiply;

Multiplied:     T_ 17;
                L_ T_ X.T;
                MAR_ 477-T;                     the masks 1, 3, 7 and so on end here
                Shift_ L;
                L_ MD, TASK;
                Mask_ L;
                T_ 400;                         made positive while it is divided by 16
                L_ X+T;
                X_ L RSH 1;
                L_ X;
                X_ L RSH 1;
                L_ X, TASK;
                X_ L RSH 1;
                L_ X;
                X_ L RSH 1;
                T_ 20;
                L_ X-T;
                X_ L;
                T_ X;
                L_ FirstTo+T, TASK;
                FirstTo_ L;
                L_ T_ FromStride;
                L_ 0-T, SH<0;
                NOP, :Upright;
Upright:        L_ T;
Flipped:        Columns_ L, :Column;

Column:         T_ ToStride;
                L_ X-T;
                L_ X+1, ALUCY;
                X_ L, L_ 0, :LeftInside;
LeftInside:     L_ Mask;
LeftOutside:    LeftMask_ L;
                L_ X-T;
                L_ 0, ALUCY;
                T_ Mask, :RightInside;
RightInside:    L_ 0-T-1;
RightOutside:   RightMask_ L;
                L_ LastRow, TASK;
                Count_ L;
                L_ T_ FirstFrom;
                From_ L, L_ 0+T+1;
                FirstFrom_ L;
                L_ T_ FirstTo;
                To_ L, L_ 0+T+1, TASK;
                FirstTo_ L, :Row;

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

NextColumn:     L_ Columns-1;
                Columns_ L, SH=0, TASK;
                NOP, :Column;

SpriteDone:     SWMODE;
                NOP, :Home;

; Line, entered by JMPRAM: from its left end, which is the bit AC0 of the word at AC3. AC2 is one below a table of the
; pixels less 1, the stride, the error, the slope as a fraction, and whether it is steep.

$Table          $R1;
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
