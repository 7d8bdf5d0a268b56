; The disk word task has the highest priority, because the controller buffers a single word. It wakes once for
; each word that passes the head: every 56 cycles on a Diablo 31, and every 35 on a 44.
;
; A sector has three records: header, label and data, of 2, 10 and 400 words. Each is read, checked or written
; separately, so a write can depend on the label being the one that was expected. On the disk a record is
;
;       zeros   1   the words, last first   521 XOR all of them   zeros
;
; The zeros give the heads time to switch on and off, and let a reader find the bit that marks the start.
;
; The task may be left asleep anywhere, if a sector ends too soon. So at the first wakeup of a transfer, the
; controller ORs 37 into any disk branch. Every wakeup here starts with one, and all of them lead to Record.

!3,4,Header,SectorDone,Label,Data;
!1,1,RecordKind;
!3,2,BeforeRead,BeforeWrite;
!1,2,PreambleWait,Sync;
!3,1,PreambleCount;
!3,2,HuntSync,WriteSync;
!1,2,DataWord,RecordEnd;
!1,2,Compare,Wildcard;
!1,2,Mismatch,Match;
!1,2,BadChecksum,PostambleCount;
!1,2,PostambleWait,NextRecord;

DiskWords:      INIT;
                BLOCK, :WordsSleep;

; Find the record's place in memory, and the word times to wait before looking for its sync bit.

Record:         T_ Command, RECNO, :RecordKind;
RecordKind:     KCOMM_ DiskCount, :Header;
Header:         MAR_ 3+T;
                T_ 2;
                L_ 17, :RecordBounds;
Label:          MAR_ 4+T;
                T_ 10, :ShortGap;
Data:           MAR_ 5+T;
                T_ 400;
ShortGap:       L_ 3;
RecordBounds:   Checksum_ L, KDATA_ 0;
                L_ MD+T, T_ MD;
                RecordWord_ L, L_ T, RWC;
                RecordStart_ L, :BeforeRead;            absorbs the difference between read and check

; A writer's preamble is about twice that wait, so a reader starts in the middle of it, clear of the splice.

BeforeRead:     L_ Checksum, TASK, :PreambleCount;
BeforeWrite:    KCOMM_ DiskWrite;
                T_ Checksum-1;
                L_ Checksum+T;
PreambleWait:   TASK, :PreambleCount;
PreambleCount:  Checksum_ L;
                L_ Checksum-1, INIT;
                BLOCK, SH=0, :PreambleTest;
PreambleTest:   RWC, :PreambleWait;

Sync:           L_ 521, :HuntSync;
HuntSync:       KCOMM_ DiskHunt, :Synced;
WriteSync:      KDATA_ 1;
Synced:         TASK, :KeepChecksum;

; One word. Each way ends with the word in T, and L zero if it was the last.

DataWord:       L_ MAR_ T_ RecordWord-1, RWC;
                RecordWord_ L, BLOCK, :ReadWord;

WriteWord:      L_ RecordStart-T;
                T_ KDATA_ MD, :AddToChecksum;

; A check is a read that stops at a difference. A zero in memory matches anything, and so gets filled in.

CheckWord:      T_ KDATA;
                L_ MD-T, BUS=0;
                MAR_ RecordWord, SH=0, :Compare;
Compare:        T_ RecordWord, :Mismatch;
Wildcard:       T_ RecordWord, :Match;
Match:          L_ RecordStart-T, :StoreWord;

ReadWord:       L_ RecordStart-T;
StoreWord:      T_ MD_ KDATA;
AddToChecksum:  L_ Checksum XOR T, SH=0, TASK;
KeepChecksum:   Checksum_ L, :DataWord;

; A writer works two words ahead of the head, so its postamble is two longer. Both end at the same place.

RecordEnd:      T_ Checksum, RWC;
                L_ KDATA XOR T, BLOCK, :TestChecksum;
TestChecksum:   SH=0;
                L_ 3, TASK, :BadChecksum;
BadChecksum:    Checksum_ L, KSTAT_ 0, :Postamble;
WriteChecksum:  KDATA_ Checksum;
                L_ 5;
PostambleWait:  TASK;
PostambleCount: Checksum_ L;
Postamble:      L_ Checksum-1, INIT;
                BLOCK, SH=0, :PostambleTest;
PostambleTest:  KDATA_ 0, :PostambleWait;
NextRecord:     INCRECNO, :Record;

; Leave the result in the status for the sector task.

Mismatch:       KSTAT_ Mismatched, :WordsOff;
SectorDone:     KSTAT_ Good;
WordsOff:       KCOMM_ DiskOff;
WordsSleep:     TASK;
                NOP, :DiskWords;
