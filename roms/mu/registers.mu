; Who owns which register.
;
; All tasks share one file of 32 R registers. Programs load microcode of their own into the control RAM and
; keep their state in whatever the ROM leaves alone, so this allocation is a contract. R14 to R17 and the
; S registers above S11 are theirs, and are never touched here.

; The emulator. The hardware numbers the accumulators backwards.
$AC3            $R0;
$AC2            $R1;
$AC1            $R2;
$AC0            $R3;
$Requests       $R4;    new interrupt requests, ORed in by any task. Bit 0 set means interrupts are off
$Link           $R5;    scratch; tells the rotator where to return
$PC             $R6;
$Work           $R7;    scratch; the effective address, or the rotator's result
;               R10, R35 and R36 are scratch for CONVERT and BITBLT, and S1 to S11 for BITBLT

; Any task, but only until its next TASK.
$Temp           $R25;

; The refresh task.
$Spare          $R11;   scratch that outlives a TASK
$Clock          $R37;   scan lines in bits 4-13, the interval timer's mode in bits 14-15

; The Ethernet task.
$EtherEnd       $R12;   address of the buffer's last word
$EtherWord      $R13;   address of the last word moved

; The cursor.
$CursorX        $R20;   complemented, as the hardware wants it
$CursorBits     $R21;   what the next scan line shows
$CursorRow      $R27;   the row of the cursor that the refresh task will prepare next

; The display.
$Band           $R22;   address of the current control block, plus 1
$LineEnd        $R23;
$BandLines      $R24;   scan lines left in the band, the current one included
$Margin         $R26;
$LineWord       $R30;   address of the next pair of bitmap words

; The disk.
$RecordStart    $R31;   the lowest address of the record, and so the last to be moved
$Checksum       $R32;   between records, counts the words of the gap
$RecordWord     $R33;   address of the last word moved
$Command        $R34;   address of the current command block

; Masks. When memory data or DISP (the low byte of IR) is on the bus, the register field is free, and selects
; a constant that is ANDed with it. "SINK_ Mask" names one.
$MDLow7         $M5:177;
$DispLow2       $M7:3;
$DispLow4       $M7:17;
$DispLow5       $M7:37;
$Disp10         $M7:10;
$Disp14         $M7:14;
$Disp20         $M7:20;
$Disp40         $M7:40;
