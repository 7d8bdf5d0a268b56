; The standard definitions: the names that Mu programs for the Alto have in common. Numbers are octal.
; A primitive is $La,b,c. Word b is its meaning as a source, and a in any other place, each as type * 2000 + value.
; Word c says where a destination loads from (060000 shifter, 120000 bus, 140000 ALU) and what a source drives
; (200 shifter, 100 bus, 40 ALU; 2 marks an ALU function).

; The datapath
$L          $L40001,36001,140200; loads from the ALU, and feeds the shifter
$T          $L52001,54001,120040; the ALU's second input
$M          $R40;                 the copy of L that the S registers load from
$MAR        $L20001,0,140000;     start a memory reference
$XMAR       $L72000,0,140000;     the same, in the task's alternate bank
$MD         $L26006,14005,120100; memory data
$MOUSE      $L0,14006,100;        the motion code
$DISP       $L0,14007,100;        the low byte of IR, signed unless it addresses page zero
$SINK       $L44000,0,120000;     put a value on the bus and load nothing

; ALU functions, written after a bus source. Those marked * send the result to T; the others send it the bus.
$OR T       $L0,50002,2;          *
$AND T      $L0,50003,2;
$XOR T      $L0,50004,2;
$+1         $L0,50005,2;          *
$-1         $L0,50006,2;          *
$+T         $L0,50007,2;
$-T         $L0,50010,2;
$-T-1       $L0,50011,2;
$+T+1       $L0,50012,2;          *
$+INCT      $L0,50012,2;          *
$+SKIP      $L0,50013,2;          *
$.T         $L0,50014,2;          * AND
$AND NOT T  $L0,50015,2;

; Shifts
$L LSH 1    $L0,22004,200;
$L RSH 1    $L0,22005,200;
$L LCY 8    $L0,22006,200;        swap the bytes
$L MLSH 1   $L0,62004,200;        emulator task: shift in the top bit of T
$L MRSH 1   $L0,62005,200;        emulator task: shift in the bottom bit of T

; Functions of every task. A test ORs its result into the NEXT field of the following instruction.
$NOP        $L42000,0,0;
$END        $L34000,0,0;          the rest of the source is not read
$TASK       $L16002,0,0;          let a more urgent task run, after one more instruction
$BLOCK      $L16003,0,0;          drop this task's wakeup
$BUS=0      $L24001,0,0;
$SH<0       $L24002,0,0;
$SH=0       $L24003,0,0;
$BUS        $L24004,0,0;          the low ten bits of the bus
$ALUCY      $L24005,0,0;          the carry from when L was last loaded

; The emulator task
$SWMODE     $L16010,0,0;          change control bank, after one more instruction
$WRTRAM     $L16011,0,0;          write control RAM from M and the next ALU output
$RDRAM      $L16012,0,0;          AND half a control RAM word into the next bus
$RMR        $L20013,0,120000;     which tasks start in ROM after a reset
$SRB        $L20013,0,120000;     in other tasks that have S registers: their bank
$ESRB       $L20015,0,120000;     the emulator's S bank
$RSNF       $L0,70016,100;        the Ethernet host address
$STARTF     $L16017,0,0;          start the devices whose bits are on the bus
$BUSODD     $L24010,0,0;
$DNS        $L30012,0,60000;      ACDEST with Nova shift, carry and skip
$ACDEST     $L30013,32013,60100;  the accumulator named by IR[3-4]
$IR         $L26014,0,120000;     also dispatches on bits 0 and 5-7
$IDISP      $L24015,0,0;          dispatch on the opcode
$ACSOURCE   $L0,32016,100;        the accumulator named by IR[1-2]; also dispatches

; The display and cursor tasks
$DDR        $L26010,0,120000;     word task: queue 16 pixels
$EVENFIELD  $L24010,0,0;          horizontal and vertical tasks: 1 in the even field
$SETMODE    $L24011,0,0;          horizontal task: take the mode from the bus; 1 for low resolution
$XPREG      $L26010,0,120000;     cursor task: the complement of the cursor's x
$CSR        $L26011,0,120000;     cursor task: its next row of pixels

; The disk tasks
$STROBE     $L16011,0,0;          start a seek
$KSTAT      $L20012,14003,120100; status
$INCRECNO   $L16013,0,0;          go on to the next record
$CLRSTAT    $L16014,0,0;          clear the errors
$KCOMM      $L20015,0,120000;     the control bits
$KADR       $L20016,0,120000;     the action for each record
$KDATA      $L20017,14004,120100; data
$INIT       $L24010,0,0;          37 at the word task's first wakeup, as do the six below
$RWC        $L24011,0,0;          0 read, 2 check, 3 write
$RECNO      $L24012,0,0;          0 header, 2 label, 3 data, 1 after the data
$XFRDAT     $L24013,0,0;          1 if the command transfers data
$SWRNRDY    $L24014,0,0;          1 if the drive is not ready
$NFER       $L24015,0,0;          1 if there is no fatal error
$STROBON    $L24016,0,0;          1 while the seek strobe lasts

; The Ethernet task
$EIDFCT     $L0,14004,100;        take a word from the FIFO
$EILFCT     $L0,70013,100;        look at it and leave it there
$EPFCT      $L0,70014,100;        read the status, and reset the board
$EWFCT      $L16015,0,0;          wake at the next tick of the countdown
$EODFCT     $L26010,0,120000;     put a word in the FIFO
$EOSFCT     $L24011,0,0;          start sending
$ERBFCT     $L24012,0,0;          10 for an input command, 4 for output
$EEFCT      $L24013,0,0;          no more words to send
$EBFCT      $L24014,0,0;          4 if it is time to post, 10 on a collision
$ECBFCT     $L24015,0,0;          4 if the FIFO holds a word
$EISFCT     $L24016,0,0;          start receiving

; Masks: the constant PROM is ANDed into bus sources 4 (device data), 5 (MD), 6 (MOUSE) and 7 (DISP).
$ALLONES4   $M4:177777;
$ALLONES5   $M5:177777;
$M17        $M6:17;
$ALLONES7   $M7:177777;
$M177770    $M7:177770;
$M7         $M7:7;
$X17        $M7:17;
$M177760    $M7:177760;
$X37        $M7:37;
$M177740    $M7:177740;
$lgm1       $M7:1;
$lgm3       $M7:3;
$disp.3     $M7:3;
$lgm10      $M7:10;
$lgm14      $M7:14;
$lgm20      $M7:20;
$lgm40      $M7:40;
$lgm100     $M7:100;
$lgm200     $M7:200;
$disp.300   $M7:300;
$disp.377   $M7:377;

; Addresses in main memory and the I/O page
$PAGE1      $400;
$DASTART    $420;                 the first display control block
$ITQUAN     $422;                 the interval timer's stored value
$ITIBIT     $423;                 its interrupt bits
$MOUSELOC   $424;                 x, then y
$CURLOC     $426;                 x, then y
$CLOCKLOC   $430;                 the high word of the clock
$WWLOC      $452;                 interrupts waiting
$MASKTAB    $460;                 a table of masks
$TRAPCON    $470;
$PCLOC      $500;                 the PC at an interrupt
$KBLKADR    $521;                 the first disk command block
$KBLKADR2   $523;                 the current disk address
$KBLKADR3   $524;                 the sector interrupt bits
$TRAPDISP   $526;
$TRAPPC     $527;                 the PC at a trap
$ERRADDR    $177024;              memory error address
$ERRSTAT    $177025;              memory error status
$ERRCTRL    $177026;              memory error control
$EIALOC     $177701;              the EIA line input

; Return codes, which survive a load of IR and are told apart by IDISP
$sr0        $70531;
$sr1        $60110;
$sr2        $61000;
$sr3        $61400;
$sr4        $62000;
$sr5        $62400;
$sr6        $67000;
$sr7        $63400;
$sr10       $64024;
$sr11       $64400;
$sr12       $65074;
$sr14       $66000;
$sr15       $66400;
$sr16       $63000;
$sr17       $77400;
$sr20       $65400;
$sr21       $65401;
$sr22       $65402;
$sr23       $65403;
$sr24       $65404;
$sr25       $65405;
$sr26       $65406;
$sr27       $65407;
$sr30       $65410;
$sr31       $65411;
$sr32       $65412;
$sr33       $65413;
$sr34       $65414;
$sr35       $65415;
$sr36       $65416;
$sr37       $65417;

; Other named constants
$ALLONES    $177777;
$BDAD       $12;
$BIAS       $177700;
$CADM       $7772;
$COMERR1    $277;
$CON100     $100;
$JSRC       $6000;
$JSRCX      $4000;
$LOW14      $177774;
$MFR0BL     $177744;
$MFRRDL     $177757;
$MIR0BL     $177775;
$MIRRDL     $177774;
$MRPAL      $177775;
$MWPAL      $177773;
$ONE        $1;
$REFMSK     $77740;
$REFZERO    $7774;
$SECT2CM    $40000;
$SECTMSK    $170000;
$SH3CONST   $14023;
$STRCWFS    $10000;
$STUWC      $4000;
$TOTUWC     $44000;
$TOWTT      $66000;

; Negative numbers; D marks decimal
$-2         $177776;
$-3         $177775;
$-4         $177774;
$-7         $177771;
$-10        $177770;
$-13D       $177763;
$-15D       $177761;
$-20        $177760;
$-67D       $177675;
$-400       $177400;
$-616       $177162;
$-650       $177130;
$-660       $177120;

; Every value in the constant PROM, under its own number
$0          $0;
$1          $1;
$2          $2;
$3          $3;
$4          $4;
$5          $5;
$6          $6;
$7          $7;
$10         $10;
$11         $11;
$12         $12;
$13         $13;
$14         $14;
$15         $15;
$16         $16;
$17         $17;
$20         $20;
$21         $21;
$22         $22;
$23         $23;
$24         $24;
$25         $25;
$26         $26;
$27         $27;
$30         $30;
$31         $31;
$37         $37;
$40         $40;
$60         $60;
$77         $77;
$100        $100;
$101        $101;
$176        $176;
$177        $177;
$200        $200;
$203        $203;
$277        $277;
$300        $300;
$335        $335;
$360        $360;
$377        $377;
$400        $400;
$401        $401;
$402        $402;
$420        $420;
$422        $422;
$423        $423;
$424        $424;
$426        $426;
$430        $430;
$452        $452;
$460        $460;
$470        $470;
$477        $477;
$500        $500;
$521        $521;
$523        $523;
$524        $524;
$526        $526;
$527        $527;
$576        $576;
$600        $600;
$601        $601;
$602        $602;
$603        $603;
$604        $604;
$605        $605;
$606        $606;
$607        $607;
$610        $610;
$612        $612;
$630        $630;
$631        $631;
$642        $642;
$736        $736;
$776        $776;
$777        $777;
$1000       $1000;
$1377       $1377;
$1675       $1675;
$1770       $1770;
$1777       $1777;
$2000       $2000;
$2001       $2001;
$2377       $2377;
$2527       $2527;
$2777       $2777;
$3377       $3377;
$3777       $3777;
$4000       $4000;
$4560       $4560;
$6000       $6000;
$6001       $6001;
$7000       $7000;
$7400       $7400;
$7417       $7417;
$7772       $7772;
$7774       $7774;
$7777       $7777;
$10000      $10000;
$14023      $14023;
$17777      $17777;
$20000      $20000;
$20411      $20411;
$30000      $30000;
$34104      $34104;
$37400      $37400;
$37777      $37777;
$40000      $40000;
$41023      $41023;
$44000      $44000;
$56440      $56440;
$60110      $60110;
$61000      $61000;
$61400      $61400;
$62000      $62000;
$62400      $62400;
$63000      $63000;
$63400      $63400;
$64024      $64024;
$64400      $64400;
$65074      $65074;
$65400      $65400;
$65401      $65401;
$65402      $65402;
$65403      $65403;
$65404      $65404;
$65405      $65405;
$65406      $65406;
$65407      $65407;
$65410      $65410;
$65411      $65411;
$65412      $65412;
$65413      $65413;
$65414      $65414;
$65415      $65415;
$65416      $65416;
$65417      $65417;
$66000      $66000;
$66400      $66400;
$67000      $67000;
$70531      $70531;
$77400      $77400;
$77740      $77740;
$77777      $77777;
$100000     $100000;
$100777     $100777;
$101771     $101771;
$122645     $122645;
$140000     $140000;
$160000     $160000;
$170000     $170000;
$170360     $170360;
$174000     $174000;
$175777     $175777;
$176000     $176000;
$177000     $177000;
$177024     $177024;
$177025     $177025;
$177026     $177026;
$177034     $177034;
$177040     $177040;
$177042     $177042;
$177120     $177120;
$177130     $177130;
$177162     $177162;
$177175     $177175;
$177400     $177400;
$177576     $177576;
$177577     $177577;
$177600     $177600;
$177675     $177675;
$177677     $177677;
$177700     $177700;
$177701     $177701;
$177714     $177714;
$177740     $177740;
$177744     $177744;
$177753     $177753;
$177757     $177757;
$177760     $177760;
$177761     $177761;
$177763     $177763;
$177766     $177766;
$177770     $177770;
$177771     $177771;
$177773     $177773;
$177774     $177774;
$177775     $177775;
$177776     $177776;
$177777     $177777;
