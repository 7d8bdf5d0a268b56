; The interval timer, a part of the refresh task. It was made for a serial line whose input is at 177701, and
; runs while the last bit of Clock is set. The bit before it chooses what to wait for:
;
;       0       the time in 525; then the state of the line is stored in 422
;       1       the line going to 0; then the time is stored in 422
;
; Either way the timer stops and raises the interrupt in 423.

!1,2,AwaitLine,AwaitTime;
!1,2,NotYet,TimerFires;

Timer:          MAR_ 177701;
                T_ Clock;
                L_ 2 AND T;
                T_ 7774.T, SH=0;
                L_ MD, :AwaitLine;

AwaitLine:      L_ T, SH=0, TASK;
                Spare_ L, :NotYet;

AwaitTime:      MAR_ 526-1;
                Spare_ L;
                L_ MD-T;
                SH=0, TASK;
                NOP, :NotYet;

NotYet:         SINK_ MOUSE, BUS, :MouseRead;

TimerFires:     MAR_ 422;
                T_ Requests;
                MD_ Spare;
                L_ MD OR T;                             after a store, a read gets the other word of the pair
                Requests_ L;
                T_ 7774;
                L_ Clock AND T, TASK;
                Clock_ L, :NoTimer;
