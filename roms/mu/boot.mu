; Task 0 after a reset. The ROM has no room for a loader, so it borrows the device tasks: it builds a disk
; command and an Ethernet buffer that both lead to address 1, and lets one of them fill it with a program.
;
; The disk command block is at 1:
;
;       1   the next block: 1. As an instruction, a jump to itself      4, 5    header and label go to 402
;       2   status                                                      6       data goes to 1
;       3   read all three records                                      12      the disk address

!1,2,EtherBoot,DiskBoot;
!1,2,Received,AwaitPacket;
!1,2,BadPacket,GoodPacket;
!1,2,WrongType,Launch;

Boot:           MAR_ 0;
                L_ 100000;
                MD_ PC;                                 for a debugger: where the machine was
                MD_ 1;
                MAR_ 2;
                Requests_ L, IR_ 0;                     interrupts off, and no skip
                MD_ 1;
                MD_ 44000;
                MAR_ 4;
                NOP;
                MD_ 402;
                MD_ 402;
                MAR_ 6;
                TASK;                                   the sector task resets itself now
                MD_ 1;
                MAR_ 604;
                L_ 0;
                MD_ 400;
                MD_ 1;
                MAR_ 420;
                Clock_ L, TASK;
                MD_ 0;                                  a blank screen

; A key that is down reads as 0. BS, the last bit of this word, asks for the Ethernet.

                MAR_ 177034;
                NOP;
                T_ MD, BUSODD;
                L_ ALLONES XOR T, :EtherBoot;

; The other keys spell the disk address. The emulator spins at 1 until that word is overwritten, and because
; a record is read from its top down, all the rest has arrived by then.

DiskBoot:       MAR_ 12;
                NOP;
                MD_ M;
                MAR_ 521;
                L_ 1;
                MD_ M, TASK;
Launch:         PC_ L, :Next;

; Listen as host 377 for a "breath of life": a packet of type 602, which boot servers send every few seconds,
; with a loader in it from its third word on.

EtherBoot:      MAR_ 610;
                TASK;
                MD_ 377;
                MAR_ 600;
                SINK_ 2, STARTF;
                MD_ 0;
AwaitPacket:    MAR_ 600;
                NOP;
                L_ MD, BUS=0, TASK;
                Work_ L, :Received;
Received:       MAR_ 2;
                T_ 377;
                L_ Work-T;
                T_ 602, SH=0;
                L_ MD-T, :BadPacket;
GoodPacket:     SH=0;
                L_ 3, TASK, :WrongType;
BadPacket:      NOP, :EtherBoot;
WrongType:      NOP, :EtherBoot;
