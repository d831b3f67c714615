;; The amounts that a move can take, for methods/push.py.
;;   noted:   a bit for each amount
;;   amounts: 0, the amounts in order, and -1; 32 bits each

(global $listed (mut i32) (i32.const 0))
(global $amounts_end (mut i32) (i32.const 4))
;; The amounts that take the last heap pushed from to between `near` and the horizon.
(global $first_amount (mut i32) (i32.const 0))
(global $past_amounts (mut i32) (i32.const 0))

;; Lists the noted amounts below the horizon. Gives whether there was room.
(func $list_amounts (param $horizon i32) (result i32)
  (local $amount i32) (local $end i32)
  (local.set $amount (global.get $listed))
  (local.set $end (global.get $amounts_end))
  (loop $amounts
    (if (i32.and
          (i32.load8_u offset={noted} (i32.shr_u (local.get $amount) (i32.const 3)))
          (i32.shl (i32.const 1) (i32.and (local.get $amount) (i32.const 7))))
      (then
        (if (i32.ge_u (local.get $end) (i32.shr_u (i32.const {capacity}) (i32.const 1)))
          (then (return (i32.const 0))))
        (i32.store offset={amounts} (local.get $end) (local.get $amount))
        (local.set $end (i32.add (local.get $end) (i32.const 4)))))
    (local.set $amount (i32.add (local.get $amount) (i32.const 1)))
    (br_if $amounts (i32.lt_u (local.get $amount) (local.get $horizon))))
  (i32.store offset={amounts} (local.get $end) (i32.const -1))
  (global.set $listed (local.get $horizon))
  (global.set $amounts_end (local.get $end))
  (global.set $first_amount (local.get $end))
  (global.set $past_amounts (local.get $end))
  (i32.const 1))

;; Steps back from `at` to the first amount that is `least` or more.
(func $back_to (param $at i32) (param $least i32) (result i32)
  (loop $back
    (if (i32.ge_s
          (i32.load offset={amounts} (i32.sub (local.get $at) (i32.const 4)))
          (select (local.get $least) (i32.const 1) (i32.gt_s (local.get $least) (i32.const 1))))
      (then
        (local.set $at (i32.sub (local.get $at) (i32.const 4)))
        (br $back))))
  (local.get $at))

;; Losers must come in rising order. Gives the work done.
(func $push_amounts (param $loser i32) (param $near i32) (param $horizon i32) (result i32)
  (local $at i32) (local $past i32)
  (global.set $first_amount
    (call $back_to (global.get $first_amount) (i32.sub (local.get $near) (local.get $loser))))
  (global.set $past_amounts
    (call $back_to (global.get $past_amounts) (i32.sub (local.get $horizon) (local.get $loser))))
  (local.set $at (global.get $first_amount))
  (local.set $past (global.get $past_amounts))
  (if (i32.lt_u (local.get $at) (local.get $past))
    (then
      (loop $amounts
        (i32.store8
          (i32.add (local.get $loser) (i32.load offset={amounts} (local.get $at)))
          (i32.const 1))
        (local.set $at (i32.add (local.get $at) (i32.const 4)))
        (br_if $amounts (i32.lt_u (local.get $at) (local.get $past))))))
  (i32.shr_u (i32.sub (local.get $past) (global.get $first_amount)) (i32.const 1)))
