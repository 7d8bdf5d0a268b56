; The disk sector task wakes at each of the twelve sector marks on the disk. In the gap before the first record
; it reports the last command and starts the next, so that a chain can read one sector after another.
;
; Word 521 points to a chain of command blocks:
;
;       0       the next block, or 0                    3, 4, 5    addresses for the header, label and data
;       1       status, stored at the end               6, 7       the interrupt for success, and for failure
;       2       the command                             11         the disk address
;
; Command: bits 0-7 the seal, 110; then two bits a record (read, check or write); 14 seek only; 15 other drive.
; Disk address: bits 0-3 sector, 4-12 cylinder, 13 head, 14 drive, 15 return to cylinder 0.
;
; The hardware's status has the sector in bits 0-3 and its errors in 8-11. The last four bits are ours to
; write, and are the only memory that this task has from one sector to the next:

$Good           $4;     bit 13 is written inverted: a 0 there reports a bad checksum
$Unfinished     $5;     or stopped by the hardware
$Mismatched     $6;
$Illegal        $7;     no such sector, or a wrong seal
$Idle           $14;    no command ended in this sector

; Settings of the controller.
$DiskOff        $66000; the word task is held asleep
$DiskCount      $44000; it wakes at each word time, with the heads off
$DiskWrite      $4000;  and with them on
$DiskHunt       $10000; it sleeps until a sync bit has been read

; The word task's registers are free until it starts.
$Moved          $R31;   the old disk address; then how the new one differs in cylinder and drive
$Actions        $R32;
$DiskAddress    $R33;

!1,2,WasIdle,Ended;
!1,1,IdleWait;
!1,2,Failed,Succeeded;
!1,2,Examine,NoCommand;
!1,2,StillSeeking,ReadCommand;
!1,2,BadSeal,Sealed;
!1,2,LegalSector,IllegalSector;
!1,2,NewCylinder,TestDrive;
!1,2,DriveFailed,DriveWell;
!1,2,DriveReady,SectorSleep;
!1,2,Seek,TestTransfer;
!1,2,SeekOnly,TestSector;
!1,2,WrongSector,Transfer;

; Report on the sector that has just passed.

Sector:         KCOMM_ DiskOff;
                T_ KSTAT;
                L_ 10 AND T;
                L_ 277 AND T, SH=0;
                MAR_ Command+1, SH=0, :WasIdle;
WasIdle:        MAR_ 521, :IdleWait;
IdleWait:       NOP, :FollowLink;
Ended:          T_ Command, :Failed;

; The link is read only now: a program may have the label of one page land on it, and so point to the next.

Succeeded:      MD_ KSTAT;
                MAR_ 6+T;
                T_ Requests;
                L_ MD OR T;
                MAR_ Command;
                Requests_ L;
FollowLink:     L_ MD, TASK, :SetCommand;

Failed:         MD_ KSTAT;
                MAR_ 7+T;
                T_ Requests;
                L_ MD OR T, TASK;
                Requests_ L, :DropChain;

; A reset or a bad block drops the chain too, and forgets where the heads are, so that the next command seeks.

SectorReset:    KCOMM_ DiskOff;
                KSTAT_ Idle, :DropChain;
BadSeal:        KSTAT_ Illegal;
DropChain:      MAR_ 523;
                NOP;
                MD_ ALLONES;
                L_ 0, TASK;
SetCommand:     Command_ L;

; At every sector: the interrupt in 524, the status to 522, and the current block to 521.

                MAR_ 524;
                T_ Requests;
                L_ MD OR T;
                MAR_ 523-1;
                Requests_ L;
                MD_ KSTAT;
                L_ MD;                                  523, the other word of the pair
                MAR_ 521;
                Moved_ L;
                MD_ Command;
                SINK_ Command, BUS=0, TASK;
                KSTAT_ Idle, :Examine;
NoCommand:      CLRSTAT, :SectorSleep;

; Read the command. One that cannot start yet is simply read again at the next sector.

Examine:        T_ 100;
                L_ KSTAT AND T;
                T_ Command, SH=0;
                MAR_ 2+T, :StillSeeking;
StillSeeking:   BLOCK, :SectorYield;
ReadCommand:    L_ 11+T;
                Temp_ L;
                L_ T_ MD;
                MAR_ Temp;
                Actions_ L;
                T_ 177400.T;
                L_ 44000 XOR T;
                T_ 1, SH=0;
                L_ Actions AND T, :BadSeal;
Sealed:         Temp_ L LSH 1;                          "other drive" flips the drive bit
                T_ Temp;
                L_ MD XOR T, TASK;
                DiskAddress_ L;

; Select the drive and head: KADR_ takes them from the address in KDATA.

                T_ KDATA_ DiskAddress;
                L_ 40000+T;                             carries for sectors 14 and up
                L_ Moved XOR T, ALUCY;
                Moved_ L, :LegalSector;
IllegalSector:  KSTAT_ Illegal, :SectorSleep;
LegalSector:    T_ 7772;
                L_ Moved AND T;
                Moved_ L, SH=0, TASK;
                KADR_ Actions, :NewCylinder;

NewCylinder:    CLRSTAT;
TestDrive:      NFER;
                SWRNRDY, :DriveFailed;
DriveFailed:    KSTAT_ Unfinished, :SectorSleep;
DriveWell:      MAR_ 523, :DriveReady;
DriveReady:     SINK_ Moved, BUS=0;
                MD_ DiskAddress, :Seek;
Seek:           STROBE;

; Transfer if the heads did not have to move and the right sector is coming under them.

TestTransfer:   T_ KSTAT, XFRDAT;
                L_ DiskAddress XOR T, :SeekOnly;
SeekOnly:       KSTAT_ Good, :SectorSleep;
TestSector:     Temp_ L;
                T_ 170000;
                T_ Temp.T;
                L_ Moved OR T;
                SH=0;
                NOP, :WrongSector;
WrongSector:    BLOCK, :SectorYield;
Transfer:       KSTAT_ Unfinished;                      until the word task says better
                KCOMM_ DiskCount;

SectorSleep:    BLOCK;
SectorYield:    TASK;
                NOP, :Sector;
