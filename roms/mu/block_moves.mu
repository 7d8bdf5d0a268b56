; BLT copies a block of words and BLKS fills one.
;
;       AC0     the first source address, minus 1; or the value to fill with
;       AC1     the last destination address
;       AC3     minus the number of words
;
; The accumulators are the only state, so either can stop for an interrupt after any word and simply be run
; again. An interrupt is due unless Requests OR (Requests-1) is negative.

!1,2,BltWord,BltDone;
!1,2,BltStop,BltAgain;

BltAgain:       L_ MAR_ AC0+1, :BltCount;
Blt:            L_ MAR_ AC0+1;
BltCount:       T_ AC3+1, BUS=0;
                AC0_ L, L_ T, :BltWord;
BltWord:        AC3_ L;
                L_ MD;
                MAR_ AC1+T;
                T_ Requests-1;
                MD_ M;
                L_ Requests OR T;
                SH<0, TASK;
                NOP, :BltStop;
BltStop:        L_ PC-1, :Suspend;
BltDone:        T_ 177000, :FinishTest;

!1,2,BlksWord,BlksDone;
!1,2,BlksStop,BlksAgain;

BlksAgain:      L_ T_ AC3+1, BUS=0, :BlksAddress;
Blks:           L_ T_ AC3+1, BUS=0;
BlksAddress:    MAR_ AC1+T, :BlksWord;
BlksWord:       AC3_ L;
                MD_ AC0;
                T_ Requests-1;
                L_ Requests OR T;
                SH<0, TASK;
                NOP, :BlksStop;
BlksStop:       L_ PC-1, :Suspend;
BlksDone:       T_ 177000, :FinishTest;
