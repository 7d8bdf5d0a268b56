; Words whose addresses are fixed, by the hardware or by Xerox's software. "%1,1777,n,Label" puts a label at n.

; After a reset, each task starts at the address equal to its number.
%1,1777,0,Boot;
%1,1777,4,SectorReset;
%1,1777,7,Ethernet;
%1,1777,10,Refresh;
%1,1777,11,DisplayWords;
%1,1777,12,Cursor;
%1,1777,13,DisplayLine;
%1,1777,14,DisplayField;
%1,1777,15,Parity;
%1,1777,16,DiskWords;

; Microcode in the control RAM jumps to these: Smalltalk, Mesa and Bravo all do.
%1,1777,20,Next,ReturnToRam;
%1,1777,22,RotateForRam;
%1,1777,37,RomTrap;
%17,1777,160,Rotate0,Rotate1,Rotate2,Rotate3,Rotate4,Rotate5,Rotate6,Rotate7,
    Rotate10,Rotate11,Rotate12,Rotate13,Rotate14,Rotate15,Rotate16,Rotate17;

; Instruction 61000+n is at 100+n. RAM microcode calls Blt, Blks, Mul, Div and Bitblt as subroutines.
%37,1777,100,Dir,Eir,Bri,Rclk,Sio,Blt,Blks,Sit,
    JmpRam,RdRam,WrtRam,Dirs,Vers,Dread,Dwrite,Dexch,
    Mul,Div,Diagnose1,Diagnose2,Bitblt,XmLda,XmSta;

; The disk controller restarts its word task by ORing 37 into an address. These are the addresses that it may
; do it to, and Record is where they all lead.
%3,1777,70,ReadWord,,CheckWord,WriteWord;
%1,1777,66,TestChecksum,WriteChecksum;
%1,1777,74,PreambleTest;
%1,1777,75,PostambleTest;
%1,1777,76,WordsSleep;
%1,1777,77,Record;

; The successor to name when a BUS dispatch supplies the whole address.
$Anywhere $L4000,0,0;
