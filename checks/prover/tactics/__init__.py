"""Ways to prove a goal. Each proposes a rule of the checker, once it has proved its premises."""
