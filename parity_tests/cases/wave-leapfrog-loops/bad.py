import numpy
import matplotlib.pyplot as pl

nx = 25
c = 1.
x = numpy.linspace(0, 1, nx)
dx = x[1]-x[0]
dt = 0.8*dx/c
r = c*dt/dx
u = numpy.zeros(nx)
for i in range(1, nx):
    u[i] = numpy.exp(-150*(x[i]-0.4)**2)
uold = u.copy()
unew = numpy.zeros(nx)
nt = 40
probe = numpy.zeros(nt)
for n in range(nt):
    for i in range(1, nx-1):
        unew[i] = 2*u[i] - uold[i] + r**2*(u[i+1] - 2*u[i] + u[i-1])
    unew[nx-1] = u[nx-2] + (r-1)/(r+1)*(unew[nx-2] - u[nx-1])
    uold = u
    u[:] = unew
    probe[n] = u[17]
kinetic = 0.
for i in range(nx):
    kinetic += 0.5*dx*((u[i]-uold[i])/dt)**2
strain = 0.
for i in range(nx-1):
    strain += 0.5*c**2*(u[i+1]-u[i])**2/dx
print("Energy left %.5f" % (kinetic+strain))
pl.plot(numpy.arange(1, nt+1)*dt, probe)
pl.title("Displacement at the probe")
