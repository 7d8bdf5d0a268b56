; The rotator: Work gets a word rotated left by 0 to 17 places.
;
; The shifter can only move a word one place, or swap its bytes. No count is more than four steps from 0 or 10,
; so a table picks the shortest way. A "magic" shift takes its new bit from T, which makes a rotation if T
; and L are equal. Call it at Rotate0 plus the count, with the word in both and the offset of a return point in
; Link. BITBLT uses bits 14 of its function for that, which is why its three are at 0, 4 and 10.

!17,20,RotatedSource,RotatedForRam,RotatedAC0,RotatedSlice,RotatedInverse,RotatedWidth,,,RotatedStencil;

Rotate0:        Work_ L, :Rotated;
Rotate1:        Work_ L MLSH 1, :Rotated;
Rotate2:        Work_ L MLSH 1, :Left1;
Rotate3:        Work_ L MLSH 1, :Left2;
Rotate4:        Work_ L MLSH 1, :Left3;
Rotate5:        Work_ L LCY 8, :Right3;
Rotate6:        Work_ L LCY 8, :Right2;
Rotate7:        Work_ L LCY 8, :Right1;
Rotate10:       Work_ L LCY 8, :Rotated;
Rotate11:       Work_ L LCY 8, :Left1;
Rotate12:       Work_ L LCY 8, :Left2;
Rotate13:       Work_ L LCY 8, :Left3;
Rotate14:       Work_ L MRSH 1, :Right3;
Rotate15:       Work_ L MRSH 1, :Right2;
Rotate16:       Work_ L MRSH 1, :Right1;
Rotate17:       Work_ L MRSH 1, :Rotated;

Left1:          L_ T_ Work, :Rotate1;
Left2:          L_ T_ Work, :Rotate2;
Left3:          L_ T_ Work, :Rotate3;
Right1:         L_ T_ Work, :Rotate17;
Right2:         L_ T_ Work, :Rotate16;
Right3:         L_ T_ Work, :Rotate15;

; There is no stack: a subroutine returns by dispatching on a small number.

Rotated:        SINK_ Link, BUS, TASK;
                NOP, :RotatedSource;

; RAM microcode comes with the word in T, the count in L and its return address in PC.

RotateForRam:   Work_ L, L_ 0+1;
                SINK_ Work, BUS;
                Link_ L, L_ T, :Rotate0;
RotatedForRam:  T_ PC, BUS, SWMODE, :LeaveRom;

; CYCLE rotates AC0 by the last four bits of the instruction or, if they are 0, of AC1.

!17,1,CycleLink;
!1,2,CycleByOpcode,CycleByAC1;

Cycle:          SINK_ DISP, SINK_ DispLow4, BUS=0, :CycleLink;
CycleLink:      L_ 2, TASK, :CycleByOpcode;             RotatedAC0
CycleByOpcode:  Link_ L;
                SINK_ DISP, SINK_ DispLow4, BUS, :CycleAC0;
CycleByAC1:     Link_ L;
                T_ 17;
                L_ AC1 AND T;
                SINK_ M, BUS;
CycleAC0:       L_ T_ AC0, :Rotate0;
RotatedAC0:     L_ Work;
                TASK;
SetAC0:         AC0_ L, :Next;
