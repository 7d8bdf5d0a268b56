; BITBLT, the inner loops. It combines a rectangle of bits with another, at any alignment: every window, menu
; and character of Smalltalk is drawn by it. AC2 points to a table at an even address:
;
;       0       function                2, 3    destination: base address, words in a line      4, 5    x, y
;       6, 7    width, height           10, 11  source: base address, words in a line           12, 13  x, y
;       14-17   gray: a word for each of four lines
;
; In the function, 40 and 20 put the source and the destination in the alternate bank. Bits 14 choose the
; value and bits 3 what is done with it:
;
;       0   the source                                          0   replace
;       4   its complement                                      1   OR
;       10  gray where the source is 1, else the destination    2   XOR
;       14  gray                                                3   AND NOT
;
; bitblt_setup.mu reduces the table to the registers below, puts the function in IR, and comes to BitbltLine.
; An edge is the mask of the bits to change in a word, plus 1, so that a whole word's edge is 0.

$Source         $R0;    address of the last word read
$Target         $R3;    address of the last word written
$WordsLeft      $R10;   in this line, after the current one
$Edge           $R35;   of the current word
$Leftover       $R36;   the bits of the last source word that are still to be used
$Behind         $R41;   -1 when moving right, 1 when moving left
$Gray           $R42;   for this line
$Skew           $R43;   how far left the source is rotated
$FreshMask      $R44;   the bits of a source word that are used at once
$FirstEdge      $R45;
$LastEdge       $R46;
$LineWords      $R47;   destination words in a line, minus 1
$SourceJump     $R50;   from the end of a line to the start of the next
$TargetJump     $R51;
;               AC1     lines left after this one

!1,2,BitbltStop,BitbltDraw;
!1,2,PrimeAlternate,PrimeNormal;
!1,2,BitbltAdvance,BitbltDone;
!3,4,Prime,CombineOr,CombineXor,CombineAndNot;          no dispatch reaches the first word, so Prime has it

; A LINE. It is the unit of interruption: AC1 becomes the number of lines done, and the next attempt starts
; again from the table.

BitbltLine:     T_ Requests-1;
                L_ Requests OR T;
                T_ AC1, SH<0;
                T_ 3.T, :BitbltStop;
BitbltStop:     T_ AC2;
                MAR_ 7+T;
                T_ AC1;
                L_ MD-T-1;
                AC1_ L;
                L_ PC-1, :Suspend;

BitbltDraw:     T_ 13+T+1;
                MAR_ AC2+T;
                L_ LineWords;
                WordsLeft_ L;
                L_ MD;
                Gray_ L, TASK;
                Work_ L;                                stays there if the value is plain gray

; Prime Leftover from the word behind the first. If none of it is wanted, the edge will mask it off.

                SINK_ DISP, SINK_ Disp40, BUS=0;
                L_ FirstEdge, :PrimeAlternate;
PrimeAlternate: XMAR_ Source, :Prime;
PrimeNormal:    MAR_ Source;
Prime:          Edge_ L;
                T_ FreshMask;
                L_ MD AND NOT T, TASK;
                Leftover_ L;

; A WORD, first half: get the value into Work.

%14,14,0,FromSource,FromInverse,FromStencil,FromGray;
!1,2,ReadAlternate,ReadNormal;
!1,2,Skewed,Aligned;
!1,2,PeekAlternate,PeekNormal;
!1,1,Deposit;

BitbltWord:     SINK_ DISP, SINK_ Disp14, BUS;
                SINK_ DISP, SINK_ Disp40, BUS=0, :FromSource;
FromSource:     T_ Behind, :ReadAlternate;
FromInverse:    T_ Behind, :ReadAlternate;
FromStencil:    T_ Behind, :ReadAlternate;
FromGray:       T_ Behind, :Deposit;

ReadAlternate:  L_ XMAR_ Source-T, :ReadSource;
ReadNormal:     L_ MAR_ Source-T;
ReadSource:     Source_ L;
                SINK_ Skew, BUS=0;
                T_ FreshMask, :Skewed;
Aligned:        L_ MD, :Rotate0;

; A destination word takes its bits from two source words. They occupy different places in their words, so
; they can be merged first and rotated once.

Skewed:         L_ MD AND T, T_ MD;
                L_ M XOR T, T_ M;
                T_ Leftover OR T;
                Leftover_ L, L_ T, TASK;
                Work_ L;
                SINK_ Skew, BUS;
                L_ T_ Work, :Rotate0;

; Link holds bits 14 of the function, so the rotator returns to one of these.

RotatedInverse: T_ Work;
                L_ ALLONES XOR T, TASK, :SetValue;

RotatedStencil: SINK_ DISP, SINK_ Disp20, BUS=0;
                T_ Behind, :PeekAlternate;
PeekAlternate:  XMAR_ Target-T, :Stencil;
PeekNormal:     MAR_ Target-T;
Stencil:        T_ Work;
                L_ MD AND NOT T;
                T_ Gray.T;
                L_ M OR T, TASK;
SetValue:       Work_ L;

RotatedSource:  T_ Behind;

; A WORD, second half. One reference serves either to store a whole word, or to read one that must be merged.

!1,2,OpenAlternate,OpenNormal;
!1,2,Combine,Replace;
!1,2,ReplacePart,ReplaceWhole;
!1,2,WriteAlternate,WriteNormal;
!1,2,MoreWords,LineDone;
!1,2,MiddleWord,LastWord;
!1,1,CountLine;

Deposit:        SINK_ DISP, SINK_ Disp20, BUS=0;
                SINK_ DISP, SINK_ DispLow2, BUS=0, :OpenAlternate;
OpenAlternate:  L_ XMAR_ Target-T, :Combine;
OpenNormal:     L_ MAR_ Target-T, :Combine;

Replace:        T_ Edge-1, BUS=0;
                Target_ L, :ReplacePart;
ReplaceWhole:   MD_ Work, :CountWord;
ReplacePart:    L_ MD AND NOT T;
                T_ Work.T;
                SINK_ DISP, SINK_ Disp20, BUS=0;
                L_ M OR T, :WriteAlternate;

Combine:        T_ Edge-1;
                Target_ L;
                T_ Work.T;
                SINK_ DISP, SINK_ DispLow2, BUS;
                SINK_ DISP, SINK_ Disp20, BUS=0, :Prime;             never 0: that was Replace
CombineOr:      L_ MD OR T, :WriteAlternate;
CombineXor:     L_ MD XOR T, :WriteAlternate;
CombineAndNot:  L_ MD AND NOT T, :WriteAlternate;

WriteAlternate: XMAR_ Target, :WriteTarget;
WriteNormal:    MAR_ Target;
WriteTarget:    TASK;
                MD_ M;

CountWord:      L_ WordsLeft-1, BUS=0;
                WordsLeft_ L, SH=0, :MoreWords;
MoreWords:      NOP, :MiddleWord;
MiddleWord:     L_ 0, TASK, :NextEdge;
LastWord:       L_ LastEdge, TASK;
NextEdge:       Edge_ L, :BitbltWord;

LineDone:       L_ AC1-1, BUS=0, :CountLine;
CountLine:      AC1_ L, :BitbltAdvance;
BitbltAdvance:  T_ SourceJump;
                L_ Source+T;
                Source_ L;
                T_ TargetJump;
                L_ Target+T, TASK;
                Target_ L, :BitbltLine;
BitbltDone:     L_ 0;
ClearAC1:       AC1_ L, :Finish;
