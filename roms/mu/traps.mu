; Opcodes that the ROM does not know, and the ways between the ROM and the control RAM.
;
; SWMODE changes between the two after one more word, at the address which that word names.

; Most unknown opcodes go to address 37 in the RAM, so that a program can add instructions of its own. It
; finds the instruction in IR, L and M, and with its bytes swapped in Work. There must be no TASK on the way.

RamTrap5:       SWMODE, :Breakpoint;
RamTrap6:       SWMODE, :Breakpoint;
RamTrap7:       SWMODE, :Breakpoint;
RamTrap16:      SWMODE, :Breakpoint;

; Without the SWMODE, the same word leads to address 37 here. Opcodes 77400 and up, which the debugger
; plants, come this way, and RAM microcode sends back those that it does not want. The PC is saved in 527,
; and bits 3-7 of the instruction choose a handler from the table at 530.

Breakpoint:     Work_ L LCY 8, :RomTrap;
RomTrap:        MAR_ 527;
                T_ 37;
                MD_ PC;
                T_ Work.T;
                MAR_ 527+T+1, :JumpThrough;

; The long instructions end here. No program can run at 177000 or above, where the I/O page is, so RAM
; microcode that calls one as a subroutine sets PC to 177000 plus its return address.

!1,2,DivFits,FinishTest;

Finish:         T_ 177000;
FinishTest:     L_ PC-T;
                Work_ L, ALUCY, TASK;
                NOP, :Next;
ReturnToRam:    T_ Work, BUS, SWMODE;
LeaveRom:       NOP, :Anywhere;

; One that stops for an interrupt leaves its progress in the accumulators, and the PC pointing at itself.

Suspend:        PC_ L, :Finish;                         L is PC-1
