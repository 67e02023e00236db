function main takes nothing returns nothing
    local hashtable table = InitHashtable()
    local integer sum = 0
    local integer i = 1
    local integer parent
    local integer child
    loop
        exitwhen i > 5000000
        set parent = 1048576 + i % 500
        set child = 'A000' + i % 37
        call SaveInteger(table, parent, child, LoadInteger(table, parent, child) + 1)
        set sum = (sum + LoadInteger(table, parent, 'A000')) % 1000003
        set i = i + 1
    endloop
    call BJDebugMsg(I2S(sum))
endfunction
