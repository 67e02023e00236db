function Fibonacci takes integer n returns integer
    if n < 2 then
        return n
    endif
    return Fibonacci(n - 1) + Fibonacci(n - 2)
endfunction

function main takes nothing returns nothing
    call BJDebugMsg(I2S(Fibonacci(34)))
endfunction
