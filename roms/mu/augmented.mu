; Opcodes 61000 to 61026, which take no address. The short ones are here.

!17,1,OpcodeRange;
!1,2,KnownOpcode,UnknownOpcode;

; Test the range and dispatch at once. RomTrap is at 37, which absorbs the dispatch, and wants bits 3-7 of
; the instruction, which are 2.

Augmented:      T_ 27, :OpcodeRange;
OpcodeRange:    L_ DISP-T;
                L_ 2, ALUCY;
                SINK_ DISP, SINK_ DispLow5, BUS, TASK, :KnownOpcode;
KnownOpcode:    NOP, :Dir;
UnknownOpcode:  Work_ L, :RomTrap;

; RCLK reads the clock: the high word from memory to AC0, and the low bits to AC1.

Rclk:           MAR_ 430;
                L_ Clock;
                AC1_ L;
ReadAC0:        L_ MD, TASK, :SetAC0;

; SIT starts the interval timer, whose mode lives in the last two bits of the clock.

Sit:            T_ AC0;
                L_ Clock OR T, TASK;
                Clock_ L, :Next;

; SIO shows AC0 to the devices, each of which watches its own bits: 1 and 2 are the Ethernet's, and 100000
; resets the machine. It returns the host address that is wired into the backplane.

Sio:            SINK_ AC0, STARTF;
                T_ RSNF;
                L_ 77777 AND T, TASK, :SetAC0;

; VERS names the machine: an Alto II with extended memory, and version 3 of the microcode's behaviour.

Vers:           T_ 30000;
                L_ 3+T, TASK, :SetAC0;

; The control RAM. Its address register loads whenever T does. RDRAM ANDs half a word into the next cycle's
; bus. WRTRAM takes the high half from M and the low half from the next cycle's ALU.

JmpRam:         T_ AC1, BUS, SWMODE, :LeaveRom;

RdRam:          T_ AC1, RDRAM;
                L_ ALLONES, TASK, :SetAC0;

WrtRam:         T_ AC1;
                L_ AC0, WRTRAM;
                SINK_ AC3, :Finish;

; Both words of a pair in one reference. DEXCH works because reads return what was there before the stores.

Dexch:          MAR_ AC3;
                NOP;
                MD_ AC0;
                MD_ AC1, :ReadPair;

Dread:          MAR_ AC3;
                NOP;
ReadPair:       L_ MD;
                T_ MD;
                AC0_ L, L_ T, TASK;
                AC1_ L, :Next;

; DIAGNOSE1 sets the memory's error control from AC2 first, so that a test can write bad check bits.

Diagnose1:      MAR_ 177026;
                NOP;
                MD_ AC2;
Dwrite:         MAR_ AC3;
                NOP;
                MD_ AC0, TASK;
                MD_ AC1, :Next;

; DIAGNOSE2 stores twice in one word, as quickly as the memory allows, flipping the bits of AC1 between.

Diagnose2:      MAR_ AC3;
                T_ AC1;
                MD_ AC0;
                L_ AC0 XOR T;
                MAR_ AC3;
                AC0_ L, TASK;
StoreAC0:       MD_ AC0, :Next;

; Extended memory. Each task has a normal and an alternate bank of 64K words, and XMAR picks the second.

XmLda:          XMAR_ AC1;
                NOP, :ReadAC0;

XmSta:          XMAR_ AC1;
                TASK, :StoreAC0;
