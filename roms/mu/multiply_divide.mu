; Unsigned multiplication and division, a bit at a time. AC0 and AC1 make one 32-bit number, AC0 high.
; Mesa's microcode calls both with its own return link in IR, so neither touches that.

; MUL: AC0,AC1 = AC1 * AC2 + AC0.
;
; Each step adds AC2 to AC0 if AC1 is odd, then shifts the carry, AC0 and AC1 right as one. The multiplier
; leaves AC1 as the product comes in. The sum is wanted in T, which can take X+T+1 from the ALU but not X+T,
; so Link holds AC2-1. The loop does two steps, to halve the cost of counting them.

!1,2,MulBegin,MulByZero;
!1,2,MulPair,MulDone;
!1,2,MulShiftA,MulAddA;
!1,2,MulHighA,MulCarryA;
!1,2,MulShiftB,MulAddB;
!1,2,MulHighB,MulCarryB;

Mul:            L_ AC2-1, BUS=0;
                Link_ L, :MulBegin;
MulByZero:      L_ AC0;
                AC1_ L, L_ 0;
                AC0_ L, :Finish;
MulBegin:       L_ 7, TASK, :MulCount;

MulPair:        L_ AC1, BUSODD;
                T_ AC0, :MulShiftA;
MulAddA:        L_ T_ Link+T+1;
                L_ AC1, ALUCY;
MulShiftA:      AC1_ L MRSH 1, L_ T, T_ 0, :MulHighA;
MulCarryA:      T_ 1;
MulHighA:       AC0_ L MRSH 1;

                L_ AC1, BUSODD;
                T_ AC0, :MulShiftB;
MulAddB:        L_ T_ Link+T+1;
                L_ AC1, ALUCY;
MulShiftB:      AC1_ L MRSH 1, L_ T, T_ 0, :MulHighB;
MulCarryB:      T_ 1;
MulHighB:       AC0_ L MRSH 1;

                L_ Work-1, BUS=0, TASK;
MulCount:       Work_ L, :MulPair;
MulDone:        T_ 177000, :FinishTest;

; DIV: AC1 = AC0,AC1 / AC2 and AC0 = the remainder, and skip. If the quotient would not fit, do nothing.
;
; Each step shifts AC0 and AC1 left as one and, if AC2 goes into AC0, subtracts it and sets the last bit of
; AC1. The skip is added to PC, where a caller in the RAM can see it.

!1,2,DivStep,DivDone;
!1,2,DivCompare,DivSurely;
!1,2,DivTooSmall,DivSubtract;

Div:            T_ AC2;
                L_ AC0-T;
                L_ PC+1, ALUCY;
                T_ 177000, :DivFits;                    or else FinishTest
DivFits:        PC_ L;
                L_ 17, TASK, :DivCount;

DivStep:        L_ T_ AC1;
                AC1_ L LSH 1;
                L_ AC0;
                AC0_ L MLSH 1;
                T_ AC2, SH<0;                           was a 1 shifted out? Then AC2 surely goes
                L_ AC0-T, :DivCompare;
DivCompare:     ALUCY;
                T_ AC1+1, :DivTooSmall;
DivSurely:      T_ AC1+1;
DivSubtract:    AC0_ L, L_ T;
                AC1_ L;
DivTooSmall:    L_ Work-1, BUS=0, TASK;
DivCount:       Work_ L, :DivStep;
DivDone:        T_ 177000, :FinishTest;
