local composite = {}

local function count_primes(limit)
    local count = 0
    for i = 1, limit do composite[i] = false end
    for i = 2, limit do
        if not composite[i] then
            count = count + 1
            for multiple = i + i, limit, i do composite[multiple] = true end
        end
    end
    return count
end

local total = 0
for _ = 1, 1000 do total = total + count_primes(8000) end
print(total)
