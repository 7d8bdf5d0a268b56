; The instruction set that the Alto borrowed from the Data General Nova.
;
;       bit 0   1-2     3-4     5       6-7     8-15
;       0       0       op      @       index   displacement    JMP, JSR, ISZ, DSZ
;       0       1       AC      @       index   displacement    LDA
;       0       2       AC      @       index   displacement    STA
;       0       3       ...                                     the Alto's own instructions
;
;       bit 0   1-2     3-4     5-7       8-9     10-11   12       13-15
;       1       source  dest    function  shift   carry   no load  skip
;
; Three dispatches take an instruction apart, in three cycles running: IR_, ACSOURCE and IDISP.

!1,2,SomeRequests,NoRequests;
!1,2,Interrupt,Decode;

; IR_ dispatches on bit 0 and bits 5-7.
!17,20,PageZero,Relative,ByAC2,ByAC3,PageZeroAt,RelativeAt,ByAC2At,ByAC3At,Com,Neg,Mov,Inc,Adc,Sub,Add,And;

; ACSOURCE dispatches on the shift of an arithmetic instruction, and on the kind of any other.
!3,4,Swap,ShiftRight,ShiftLeft,NoShift;
!17,20,Direct,Indirect,Cycle,Augmented,JsrTwice,RamTrap5,RamTrap6,RamTrap7,,,,,,,RamTrap16,Breakpoint;

; IDISP dispatches on the operation.
!7,10,Jmp,Jsr,Isz,Dsz,Lda,Sta;
!7,10,JmpAt,JsrAt,IszAt,DszAt,LdaAt,StaAt,Convert;

; Fetch. A skip is only a flag, which the ALU adds here. The wait for memory pays for the interrupt test:
; one is due if Requests is neither zero nor negative.

Next:           MAR_ T_ PC+SKIP;
Fetching:       L_ Requests, BUS=0;
                L_ 0+T+1, SH<0, :SomeRequests;
SomeRequests:   PC_ L, :Interrupt;
NoRequests:     PC_ L, :Decode;
Decode:         L_ IR_ MD;                              also clears SKIP
                T_ ACSOURCE, :PageZero;

; Arithmetic, eight cycles in all. DNS is hardware made for this: it shifts through the carry, decides the
; skip, and loads the destination unless the instruction says not to.

Com:            L_ ALLONES XOR T, TASK, :Swap;
Neg:            L_ 0-T, TASK, :Swap;
Mov:            L_ T, TASK, :Swap;
Inc:            L_ 0+T+1, TASK, :Swap;
Adc:            L_ ACDEST-T-1, TASK, :Swap;
Sub:            L_ ACDEST-T, TASK, :Swap;
Add:            L_ ACDEST+T, TASK, :Swap;
And:            L_ ACDEST AND T, TASK, :Swap;

Swap:           DNS_ L LCY 8, :Next;
ShiftRight:     DNS_ L RSH 1, :Next;
ShiftLeft:      DNS_ L LSH 1, :Next;
NoShift:        DNS_ L, :Next;

; Everything else puts a base address in T, whether it needs one or not. L still holds the instruction. The
; third dispatch starts here for the sake of Direct. The other kinds absorb it with an address that ends in 17.

PageZero:       T_ 0, IDISP, :Direct;
Relative:       T_ PC-1, IDISP, :Direct;
ByAC2:          T_ AC2, IDISP, :Direct;
ByAC3:          T_ AC3, IDISP, :Direct;
PageZeroAt:     T_ 0, IDISP, :Direct;
RelativeAt:     T_ PC-1, IDISP, :Direct;
ByAC2At:        T_ AC2, IDISP, :Direct;
ByAC3At:        T_ AC3, IDISP, :Direct;

; DISP is signed except on page zero. A direct address stays in L, and in M, a copy of L that can drive the bus.
; An indirect one took long enough to need a TASK, and waits in Work.

!17,1,IndirectWait;

Direct:         L_ DISP+T, :Jmp;
Indirect:       MAR_ DISP+T, :IndirectWait;
IndirectWait:   NOP;
                L_ MD, IDISP, TASK;
                Work_ L, :JmpAt;

Jmp:            TASK, :SetPC;
Jsr:            T_ PC;
                PC_ L, L_ T, TASK;
                AC3_ L, :Next;

JsrAt:          L_ PC;
                TASK;
                AC3_ L;
JmpAt:          MAR_ T_ Work, :Fetching;                the fetch sets PC

LdaAt:          MAR_ Work, :Load;
Lda:            MAR_ M;
Load:           NOP;
                L_ MD, TASK;
                ACDEST_ L, :Next;

StaAt:          MAR_ Work, :Store;
Sta:            MAR_ M;
Store:          L_ ACDEST, TASK;                        MD_ and ACDEST need the same field
StoreM:         MD_ M, :Next;

!1,2,CountNotZero,CountZero;

IszAt:          L_ MAR_ Work, :CountUp;
Isz:            MAR_ M;
CountUp:        Work_ L, T_ 0+1, :CountInMemory;
DszAt:          L_ MAR_ Work, :CountDown;
Dsz:            MAR_ M;
CountDown:      Work_ L, T_ 0-1;
CountInMemory:  L_ MD+T;
                MAR_ Work, SH=0;
                NOP, :CountNotZero;
CountNotZero:   TASK, :StoreM;
CountZero:      MD_ M;
                L_ PC+1, TASK, :SetPC;

; JSRII and JSRIS call through two pointers, as BCPL calls through its statics.

!17,1,SaveReturn;

JsrTwice:       MAR_ DISP+T, :SaveReturn;
SaveReturn:     L_ PC;
                AC3_ L;
                L_ MD, TASK;
                Work_ L;
                MAR_ Work;

; Come here having started a reference to a word that holds the new PC.

JumpThrough:    NOP;
                L_ MD, TASK;
SetPC:          PC_ L, :Next;
