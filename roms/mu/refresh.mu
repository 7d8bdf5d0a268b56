; The refresh task runs once a scan line, every 38 microseconds. That makes it the place for all that needs a
; steady beat: the memory's refresh, the clock, the interval timer, the mouse and the cursor.
;
; The memory forgets unless each of its 128 rows is visited every 2 ms. A reference made with R37 selected is
; a refresh, and bits 8-14 of the address are the row. The clock supplies bits 8-13. Clock+1 and Clock-1
; differ in bit 14, and adding or taking away 200 flips bit 8, so four references a line cover every row in
; 32 lines, or 1.2 ms. The other work fits in the cycles between them.

!1,2,NoCarry,ClockCarry;
!1,2,Timer,NoTimer;
!1,2,NoCursor,FetchCursor;

Refresh:        MAR_ T_ Clock+1;
                T_ 2+T+1;
                L_ 7777 AND T;
                Clock_ L;
                L_ 7774 AND T;
                MAR_ Clock-1, SH=0;
TestTimer:      L_ 1 AND T, :NoCarry;
NoCarry:        SH=0, TASK;
                NOP, :Timer;
NoTimer:        SINK_ MOUSE, BUS;
MouseRead:      T_ 200, :MouseStill;
MouseStill:     MAR_ Clock+T+1;

; A field shows every other line, so the cursor's row goes up by two. Rows 0 to 17 are in 431 to 450.

                T_ CursorRow;
                L_ 2+T;
                CursorRow_ L;
                L_ 177760 AND T, BLOCK;
                T_ 200, SH=0;
                MAR_ Clock-T-1, :NoCursor;
NoCursor:       L_ 0, TASK, :CursorReady;
FetchCursor:    T_ CursorRow;
                MAR_ 426+T+1;
                NOP;
                L_ MD, TASK;
CursorReady:    CursorBits_ L, :Refresh;

; Every 1024 lines, or 39 ms, the clock carries into word 430.

ClockCarry:     MAR_ 430;
                NOP;
                L_ MD+1;
                MAR_ 430;
                Temp_ L, TASK;
                MD_ Temp;
                T_ Clock, :TestTimer;
