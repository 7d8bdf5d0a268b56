; Interrupts, which exist only in microcode.
;
; A device task asks for one by ORing a word, chosen by software, into Requests. Each of the low 15 bits is a
; channel, and the lowest wins. In memory:
;
;       452     requests that are waiting       500      the PC of the interrupted program
;       453     channels that are active        501...   the handler of each channel
;
; Requests for inactive channels are parked in 452, so that the fetch loop need test only the register.
; Another task may change Requests at any TASK, so there is none between reading it and writing it.

!1,2,TakeInterrupt,NoneActive;
!1,2,NextChannel,FoundChannel;
!1,2,WereOn,TurnOff;

Interrupt:      L_ T;                                   the instruction just fetched must wait

; Turn interrupts on and take one if possible. L is the address at which to go on.

Poll:           MAR_ 452;
                PC_ L, IR_ 0;                           clears SKIP, which PC now includes
                T_ 77777;
                T_ Requests.T;
                T_ MD OR T;                             all that are waiting
                L_ MD AND T;                            those that are also active
                MAR_ 452;
                Work_ L, L_ T, SH=0;
                MD_ M, :TakeInterrupt;
NoneActive:     L_ 0, TASK;
SetRequests:    Requests_ L, :Next;

; Take the lowest bit of Work out of the waiting word. X AND (X-1) is X without its lowest bit.

TakeInterrupt:  L_ Work XOR T;
                Link_ L;                                the inactive ones
                L_ 100000, TASK;
                Requests_ L;
                T_ Work-1;
                MAR_ 452;
                T_ Work.T;
                L_ Link OR T;
                MD_ M;
                L_ MAR_ 500;
                Link_ L, TASK;
                MD_ PC;

; Step along the handlers until that bit falls out of Work.

FindChannel:    L_ Work, BUSODD;
                Work_ L RSH 1, :NextChannel;
NextChannel:    L_ Link+1, TASK;
                Link_ L, :FindChannel;
FoundChannel:   MAR_ Link+1, :JumpThrough;

; EIR turns interrupts on, and BRI also returns from one.

Eir:            L_ PC, :Poll;
Bri:            MAR_ 500;
                NOP;
                L_ MD, :Poll;

; DIR turns them off, and DIRS also skips if they were on.

Dir:            T_ 100000, :TurnOff;
Dirs:           L_ Requests;
                T_ 100000, SH<0;
                L_ PC+1, :WereOn;
WereOn:         PC_ L;
TurnOff:        L_ Requests OR T, TASK, :SetRequests;
